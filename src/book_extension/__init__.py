"""The book's Sphinx extension. It runs only in the build, and is not installed with lloydlab."""

import os
from pathlib import Path
from typing import Any

# The first import builds the font cache, and logs a message if that is slow. In a code cell, that
# message would be a Sphinx warning and fail the build.
import matplotlib.font_manager  # noqa: F401
from sphinx.application import Sphinx
from sphinx.config import Config

from lloydlab.formatting.build_flag import BUILD_FLAG

from . import (
    asset_pruning,
    cell_errors,
    checkpoints,
    content_reads,
    dependencies,
    garbage_collection,
    html_transforms,
    latex_preamble,
    latex_transforms,
    launch_buttons,
    licences,
    math_renderer,
    notebook_export,
    parallel_execution,
    playground_links,
    search_index,
    service_worker,
    statement_numbers,
    wheel,
)

EXTENSION_DIRECTORY = Path(__file__).parent
MATH_RENDERER_NAME = "prerendered"
# Sphinx runs handlers and loads style sheets in ascending order of priority. Its default is 500.
LATE_PRIORITY = 900
AFTER_THEME_BUTTONS_PRIORITY = 502  # sphinx-book-theme adds its header buttons at 501


def setup(app: Sphinx) -> dict[str, Any]:
    """Register the extension's assets, math renderer, transforms and event handlers."""
    garbage_collection.raise_collection_threshold()
    app.add_css_file("book.css", priority=LATE_PRIORITY)
    app.add_css_file("icons.css", priority=LATE_PRIORITY)
    app.add_js_file("theme_fixes.js", loading_method="defer")
    app.add_js_file("notebook_download.js", loading_method="defer")
    app.add_js_file("collapsible_sections.js", loading_method="defer")
    service_worker.add_registration_script(app)

    app.add_html_math_renderer(
        MATH_RENDERER_NAME,
        inline_renderers=(math_renderer.visit_math, None),
        block_renderers=(math_renderer.visit_math_block, None),
    )
    statement_numbers.register_enumerator_option()
    app.add_post_transform(playground_links.PlaygroundLinkResolver)

    rebuild_planner = dependencies.RebuildPlanner()
    app.connect("config-inited", _configure_html)
    app.connect("config-inited", cell_errors.suppress_default_warnings)
    app.connect("config-inited", launch_buttons.configure_repository)
    app.connect("config-inited", latex_preamble.declare_unicode_characters)
    app.connect("config-inited", latex_preamble.declare_macros)
    app.connect("builder-inited", _set_build_flag)
    app.connect("builder-inited", asset_pruning.relocate_sphinx_search_index)
    app.connect("builder-inited", content_reads.load_content)
    app.connect("env-get-outdated", rebuild_planner.find_outdated_pages)
    app.connect("env-before-read-docs", content_reads.create_logs)
    app.connect("env-before-read-docs", parallel_execution.start_executions, priority=LATE_PRIORITY)
    app.connect("source-read", playground_links.expand_source_comments)
    app.connect("source-read", dependencies.note_dependencies)
    app.connect("source-read", content_reads.select_log)
    app.connect("doctree-read", dependencies.note_output_format, priority=LATE_PRIORITY)
    app.connect("doctree-read", content_reads.collect_log, priority=LATE_PRIORITY)
    app.connect("doctree-read", checkpoints.collect_checkpoints, priority=LATE_PRIORITY)
    app.connect("env-updated", rebuild_planner.backdate_read_times)
    app.connect("env-updated", rebuild_planner.find_pages_to_write)
    app.connect("doctree-resolved", html_transforms.transform_doctree, priority=LATE_PRIORITY)
    app.connect("doctree-resolved", latex_transforms.transform_doctree, priority=LATE_PRIORITY)
    app.connect("html-page-context", math_renderer.add_math_styles)
    app.connect("html-page-context", _add_run_links, priority=AFTER_THEME_BUTTONS_PRIORITY)
    app.connect("html-page-context", checkpoints.add_checkpoints_to_page)
    app.connect("html-page-context", licences.add_footer_link)
    app.connect("html-page-context", asset_pruning.prune_page_assets, priority=LATE_PRIORITY)
    app.connect("build-finished", search_index.write_search_index)
    app.connect("build-finished", _finalize_site, priority=LATE_PRIORITY)
    app.connect("build-finished", cell_errors.report_cell_errors, priority=LATE_PRIORITY)
    return {"parallel_read_safe": True}


def _set_build_flag(app: Sphinx) -> None:
    """Tell the kernels, which inherit the environment, which output format to render for."""
    os.environ[BUILD_FLAG] = app.builder.format


def _configure_html(app: Sphinx, config: Config) -> None:
    config.html_math_renderer = MATH_RENDERER_NAME
    config.html_static_path = [*config.html_static_path, str(EXTENSION_DIRECTORY / "static")]
    config.templates_path = [str(EXTENSION_DIRECTORY / "templates"), *config.templates_path]


def _add_run_links(
    app: Sphinx, pagename: str, templatename: str, context: dict[str, Any], doctree: Any
) -> None:
    """If the page is a notebook, export it, and link to each way of running it."""
    if "kernelspec" not in app.env.metadata.get(pagename, {}):
        return
    repository = launch_buttons.get_configured_repository(app.config)
    if repository:
        launch_buttons.correct_binder_urls(context, repository)
    notebook = notebook_export.export_notebook(app, pagename, repository)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        launch_buttons.insert_run_instructions(app, pagename, context, repository)


def _finalize_site(app: Sphinx, exception: Exception | None) -> None:
    if exception or app.builder.format != "html":
        return
    static_directory = Path(app.outdir, "_static")
    licences.write_licences(static_directory)
    wheel.build_wheel(static_directory)
    asset_pruning.remove_unused_static_files(static_directory)
    service_worker.write_offline_files(app)  # last, because it hashes the finished site
