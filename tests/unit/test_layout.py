"""The import graph: its direction, and what `import lloydlab` loads."""

import ast
import re
import subprocess
import sys

import pytest
from helpers.book import ROOT

PACKAGE_DIRECTORY = ROOT / "src/lloydlab"
# Top-level modules that import nothing from the package. Any layer may import them.
LEAF_MODULES = {"arrays", "version"}
# Each layer, and the layers that it imports. "core" is the mathematics at the top level.
EXPECTED_IMPORTS = {
    "leaf": set(),
    "formatting": set(),
    "validation": {"formatting"},
    "arithmetic": {"formatting", "validation"},
    "core": {"formatting", "validation", "arithmetic"},
    "display": {"formatting", "validation"},
    "playground": {"formatting", "validation", "arithmetic", "core", "display"},
    "practice": {"formatting", "validation", "arithmetic", "core", "display", "playground"},
    "homework": {"formatting", "validation", "practice"},
    "figures": {
        "formatting",
        "validation",
        "arithmetic",
        "core",
        "display",
        "playground",
        "practice",
    },
}


def get_layer(path):
    name = path.resolve().relative_to(PACKAGE_DIRECTORY.resolve()).parts[0].removesuffix(".py")
    if (PACKAGE_DIRECTORY / name).is_dir():
        return name
    return "leaf" if name in LEAF_MODULES else "core"


def find_imported_paths(path):
    source = path.read_text("utf-8")
    if path.suffix == ".js":
        return [path.parent / name for name in re.findall(r'(?:from |import\()"(.*?)"', source)]
    assert not re.search(r"^\s*(from|import) lloydlab", source, re.MULTILINE), path
    paths = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level:
            for alias in node.names:
                module_name = node.module or alias.name
                paths.append(path.parents[node.level - 1].joinpath(*module_name.split(".")))
    return paths


def test_layers_import_only_lower_layers():
    paths = {*PACKAGE_DIRECTORY.rglob("*.py"), *PACKAGE_DIRECTORY.rglob("*.js")}
    paths.remove(PACKAGE_DIRECTORY / "__init__.py")
    edges = set()
    for path in paths:
        for imported_path in find_imported_paths(path):
            edges.add((get_layer(path), get_layer(imported_path)))
    forbidden_edges = {
        (layer, imported_layer)
        for layer, imported_layer in edges
        if imported_layer not in EXPECTED_IMPORTS[layer] | {layer, "leaf"}
    }
    assert forbidden_edges == set()
    assert ("figures", "display") in edges


@pytest.mark.skipif(sys.version_info < (3, 15), reason="lazy imports require Python 3.15")
def test_import_lloydlab_loads_only_the_mathematics():
    script = "import sys, lloydlab; lloydlab.lloyd([1, 2, 4], 2); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    unexpected = r"lloydlab\.(practice|playground|homework|display|figures)|matplotlib|jinja2"
    assert "lloydlab.algorithm" in modules
    assert [name for name in modules if re.match(unexpected, name)] == []
