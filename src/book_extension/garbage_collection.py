"""Reduce the time that Python's cycle collector takes, in the build and in its kernels."""

import gc

COLLECTION_THRESHOLD = 50_000  # allocations between collections; Python's default is 2,000
# A kernel also freezes its own modules, which its full collections at exit would traverse. Freezing
# any later would be faster, but could leave a file that a cell opened unflushed.
KERNEL_ARGUMENT = (
    "--IPKernelApp.code_to_run="
    f"import gc; gc.set_threshold({COLLECTION_THRESHOLD}); gc.freeze(); del gc"
)


def raise_collection_threshold() -> None:
    gc.set_threshold(COLLECTION_THRESHOLD)
