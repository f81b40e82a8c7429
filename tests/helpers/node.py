"""Run a JavaScript driver under Node.js, to compare its results with Python's."""

import json
import subprocess

from .book import ROOT


def run_node_script(script_name, payload):
    """Send `payload` as JSON to the stdin of tests/js/`script_name`, and parse its stdout."""
    command = ["node", ROOT / "tests/js" / script_name]
    output = subprocess.check_output(command, input=json.dumps(payload), encoding="utf-8")
    return json.loads(output)
