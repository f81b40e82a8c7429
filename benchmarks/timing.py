"""Time a function, and format durations for the benchmarks' tables."""

import statistics
import time

COOLDOWN_SECONDS = 0.05  # the previous function's idle worker threads spin for a short time
MAX_SECONDS_WITH_DECIMAL = 0.1
ALTERNATION_COUNT = 15


def measure_seconds(function, repeat_count=3):
    """Return the minimum duration of `repeat_count` calls of `function`, in seconds."""
    durations = []
    for _ in range(repeat_count):
        time.sleep(COOLDOWN_SECONDS)
        start_time = time.perf_counter()
        function()
        durations.append(time.perf_counter() - start_time)
    return min(durations)


def measure_median_seconds(*functions):
    """Return the median duration of each of `functions`, in seconds.

    The calls alternate, so that a change in the machine's speed affects all of them alike.
    """
    durations = [
        [measure_seconds(function, repeat_count=1) for function in functions]
        for _ in range(ALTERNATION_COUNT)
    ]
    return [statistics.median(column) for column in zip(*durations, strict=True)]


def format_milliseconds(duration):
    """Format a `duration` in seconds as a number of milliseconds."""
    decimal_places = 1 if duration < MAX_SECONDS_WITH_DECIMAL else 0
    return f"{1000 * duration:,.{decimal_places}f}"


def format_speedup(baseline_duration, duration):
    """Format the speedup of `duration` over `baseline_duration`, such as "2.5x"."""
    return f"{baseline_duration / duration:.1f}x"
