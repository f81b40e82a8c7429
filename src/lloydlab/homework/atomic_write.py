"""Write to a temporary path and then rename, so that a failed write leaves no partial output.

Each temporary directory is a sibling of its target: a rename is atomic only on one file system.
It is owner-only, so a private file is never readable by others before its mode is set.
"""

import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

OWNER_ONLY_MODE = 0o600


class OutputFile(NamedTuple):
    """The contents of a file. Only its owner can read it if `is_private` is true."""

    text: str
    is_private: bool


def write_files_atomically(file_by_path: Mapping[Path, OutputFile]) -> None:
    """Write all the files or none. A replaced file keeps its permissions, unless it is private."""
    with ExitStack() as cleanup, ExitStack() as rollback:
        staged_paths = {}
        for path, output_file in file_by_path.items():
            temporary_directory = cleanup.enter_context(TemporaryDirectory(dir=path.parent))
            staged_path = Path(temporary_directory, "staged")
            _write_file(staged_path, output_file)
            if path.exists() and not output_file.is_private:
                shutil.copymode(path, staged_path)
            staged_paths[path] = staged_path
        for path, staged_path in staged_paths.items():
            _replace_with_rollback(path, staged_path, rollback)
        rollback.pop_all()


def write_directory_atomically(
    output_directory: Path, file_by_name: Mapping[str, OutputFile]
) -> None:
    """Create `output_directory` with these files."""
    with TemporaryDirectory(dir=output_directory.parent) as temporary_directory:
        # A subdirectory gets the default permissions.
        staging_directory = Path(temporary_directory, "staged")
        staging_directory.mkdir()
        for filename, output_file in file_by_name.items():
            _write_file(staging_directory / filename, output_file)
        staging_directory.rename(output_directory)


def _write_file(path: Path, output_file: OutputFile) -> None:
    """Write `output_file` with its line endings unchanged."""
    path.write_text(output_file.text, encoding="utf-8", newline="")
    if output_file.is_private:
        path.chmod(OWNER_ONLY_MODE)


def _replace_with_rollback(path: Path, staged_path: Path, rollback: ExitStack) -> None:
    """Rename `staged_path` to `path`, and push the inverse operation onto `rollback`."""
    if path.exists():
        backup_path = staged_path.with_name("backup")
        shutil.copy2(path, backup_path)
        staged_path.replace(path)
        rollback.callback(backup_path.replace, path)
    else:
        staged_path.replace(path)
        rollback.callback(path.unlink)
