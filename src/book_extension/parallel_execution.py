"""Execute the chapters ahead of Sphinx, with one kernel for each CPU.

myst-nb executes a notebook while Sphinx reads it, one at a time. This module starts the same
executions early, and replaces the function that myst-nb calls with one that waits for the result.

Sphinx's own parallel read is not used. It needs `fork`, and kernels that separate processes start
can choose the same port.
"""

import os
import time
import traceback
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path
from typing import Any

from jupyter_cache.executors.utils import ExecutionResult, single_nb_execution
from myst_nb.core.execute import direct
from myst_nb.core.read import create_nb_reader
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbformat import NotebookNode
from sphinx.application import Sphinx

from . import garbage_collection
from .content_reads import get_log_environment

MAX_KERNEL_COUNT = 8  # bounds the memory, at up to 250 MB for each kernel
# A notebook with one of these in its metadata has its own execution options.
OPTION_METADATA_KEYS = {"execution", "mystnb"}
EXECUTION_METADATA_KEYS = {"language_info", "widgets"}  # an execution writes these


def start_executions(app: Sphinx, env: Any, docnames: list[str]) -> None:
    """Queue the notebooks among `docnames`, and make myst-nb use their results."""
    config = env.mystnb_config
    has_other_options = config.execution_excludepatterns or config.execution_in_temp
    if config.execution_mode != "force" or has_other_options or app.parallel > 1:
        return
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on every CPU
    # Its threads are daemons, unlike those of concurrent.futures, so Ctrl+C stops the build.
    pool = ThreadPool(min(os.process_cpu_count() or 1, MAX_KERNEL_COUNT))
    pending_results = {name: pool.apply_async(_execute_page, (app, name)) for name in docnames}
    pool.close()

    def execute_notebook(notebook: NotebookNode, **options: Any) -> ExecutionResult:
        result = _wait_for_result(pending_results.pop(env.docname, None), notebook)
        return result or single_nb_execution(notebook, **options)

    direct.single_nb_execution = execute_notebook


def _execute_page(app: Sphinx, docname: str) -> ExecutionResult | None:
    """Execute a page, or return None if it is not a notebook with the book's options."""
    env: Any = app.env
    config = env.mystnb_config
    path = Path(env.doc2path(docname))
    source = path.read_text(encoding=app.config.source_encoding)
    reader = create_nb_reader(str(path), env.myst_config, config, source)
    if reader is None:
        return None
    notebook = reader.read(source)
    if OPTION_METADATA_KEYS & notebook.metadata.keys():
        return None

    client = NotebookClient(
        notebook,
        timeout=config.execution_timeout,
        allow_errors=config.execution_allow_errors,
        record_timing=False,
        extra_arguments=[garbage_collection.KERNEL_ARGUMENT],
    )
    result = ExecutionResult(notebook, str(path.parent), time=0)
    if not _get_code_cells(notebook):
        return result
    start_time = time.perf_counter()
    try:
        client.execute(cwd=result.cwd, env=os.environ | get_log_environment(app, docname))
    except (CellExecutionError, CellTimeoutError) as error:
        result.err = error
        result.exc_string = traceback.format_exc()
    result.time = time.perf_counter() - start_time
    return result


def _wait_for_result(
    pending_result: AsyncResult[ExecutionResult | None] | None, notebook: NotebookNode
) -> ExecutionResult | None:
    """Copy the outputs into `notebook`. Return None if myst-nb must execute it instead."""
    if pending_result is None:
        return None
    pending_result.wait()
    if not pending_result.successful():  # myst-nb meets the same error, and reports it
        return None
    result = pending_result.get()
    if result is None or _get_inputs(result.nb) != _get_inputs(notebook):
        return None
    executed_cells = _get_code_cells(result.nb)
    for cell, executed_cell in zip(_get_code_cells(notebook), executed_cells, strict=True):
        cell.outputs = executed_cell.outputs
        cell.execution_count = executed_cell.execution_count
    for key in EXECUTION_METADATA_KEYS & result.nb.metadata.keys():
        notebook.metadata[key] = result.nb.metadata[key]
    return result


def _get_inputs(notebook: NotebookNode) -> list[Any]:
    """Return what determines the outputs. A kernel alias or a later save can change it."""
    cell_inputs = [(cell.source, cell.metadata.get("tags")) for cell in _get_code_cells(notebook)]
    return [notebook.metadata.get("kernelspec"), *cell_inputs]


def _get_code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]
