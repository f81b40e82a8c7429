"""Run benchmarks and print each as a Markdown table: python -m benchmarks [name ...]."""

import sys
import warnings
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))  # the benchmarks import `helpers`

from . import builds, figure_latency, page_load, playground_latency, runs  # noqa: E402

# Each function yields a table's header, and then its rows.
BENCHMARKS = {
    "paint": figure_latency.benchmark_figure_latency,
    "playground": playground_latency.benchmark_drag_latency,
    "opening": page_load.benchmark_page_load,
    "shift": page_load.benchmark_layout_shift,
    "weight": page_load.benchmark_page_size,
    "frames": builds.benchmark_frame_rendering,
    "build": builds.benchmark_build_time,
    "trace": runs.benchmark_trace,
    "ties": runs.benchmark_ties,
    "weighted": runs.benchmark_weighted,
    "hard": runs.benchmark_hard_inputs,
    "scaling": runs.benchmark_scaling,
    "restarts": runs.benchmark_restarts,
    "landscape": runs.benchmark_partitions,
}


def print_row(cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_table(rows):
    header = next(rows)
    print_row(header)
    print("|" + "---|" * len(header))
    for row in rows:
        print_row(row)


def main():
    names = sys.argv[1:] or list(BENCHMARKS)
    unknown_names = [name for name in names if name not in BENCHMARKS]
    if unknown_names:
        sys.exit(
            f"unknown benchmark: expected one of {', '.join(BENCHMARKS)}, "
            f"got {', '.join(unknown_names)}"
        )
    # scikit-learn warns on every call if the data has fewer distinct rows than clusters.
    warnings.filterwarnings("ignore", "Number of distinct clusters")
    for name in names:
        print(f"\n## {name}\n")
        print_table(BENCHMARKS[name]())


if __name__ == "__main__":
    main()
