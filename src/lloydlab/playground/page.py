"""Render the playground's HTML, which web/playground.js then populates."""

from markupsafe import Markup

from ..display import Slider, Steps
from ..display.components import render_component
from ..formatting.build_flag import is_book_build
from ..formatting.templating import render_template
from ..trace import Run
from .link import LIMITS, encode_link
from .presets import CHALLENGES, create_presets

PLAYGROUND_URL = "playground.html"

# Each menu maps an option's value to its label. These values are also stored in links.
DISTANCE_OPTIONS = {  # the keys of DISTANCES in web/distances.js
    "squared": "squared Euclidean",
    "euclidean": "plain Euclidean",
    "manhattan": "Manhattan, with means",
    "medians": "Manhattan, with medians",
}
EMPTY_POLICY_OPTIONS = {"reseed": "is re-seeded", "keep": "keeps its centre", "drop": "is dropped"}
START_KINDS = ["centres", "clusters", "labels", "random"]  # START_PARSERS in web/parser/start.js


def render_playground(
    run: Run,
    static_frame: str,
    cluster_styles: list[dict[str, str]],
    compact: bool,
    sync_url: bool,
) -> str:
    """Render a playground with its style sheet and script.

    Args:
        run: Supplies the initial points and their initialization.
        static_frame: HTML that is shown until the script has started.
        cluster_styles: The ``colour`` and marker ``shape`` of each possible cluster.
        compact: Omit the side panel and most controls.
        sync_url: In a book build, keep the state in the page's URL.
    """
    is_site = is_book_build()
    initial_link = encode_link(run)
    if compact and "centres=" in initial_link:
        initial_link += "&step=1"  # step 0 has no labels, and so no cost to show
    config = {
        "initialLink": initial_link,
        "clusterStyles": cluster_styles,
        "limits": LIMITS,
        "pageUrl": "" if sync_url else PLAYGROUND_URL,
        "syncUrl": sync_url and is_site,
    }
    content = render_template(
        "playground/templates/playground.html.jinja",
        compact=compact,
        is_site=is_site,
        sync_url=sync_url,
        playground_url=PLAYGROUND_URL,
        static_frame=Markup(static_frame),
        # web/controls.js sets the ranges of both sliders.
        step_slider=Steps("step", [0]),
        k_slider=Slider("K", [1]),
        tool_options=_create_tool_options(),
        preset_options={} if compact else _create_preset_options(),
        distance_options=DISTANCE_OPTIONS,
        empty_policy_options=EMPTY_POLICY_OPTIONS,
        start_kinds=START_KINDS,
        challenges=CHALLENGES,
    )
    return render_component(
        "playground/web/playground.js",
        "playground/web/playground.css",
        "Playground",
        content,
        config,
        "" if compact else "with-solution",
    )


def _create_tool_options() -> dict[str, str]:
    options = {"point": "adds a point", "centre": "adds a centre", "delete": "deletes"}
    for cluster in range(LIMITS["clusters"]):
        options[str(cluster)] = f"paints cluster {cluster + 1}"
    return options


def _create_preset_options() -> dict[str, str]:
    options = {"": "choose…"}
    for name, run in create_presets().items():
        options[encode_link(run)] = name
    return options
