"""Build the lloydlab wheel that the site serves, for downloaded notebooks to install."""

import shutil
import subprocess
import sys
from base64 import urlsafe_b64encode
from collections.abc import Set
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from lloydlab.version import VERSION

PROJECT_ROOT = Path(__file__).parents[2]
PACKAGE_PATH = "src/lloydlab"
PACKAGE_FILE_SUFFIXES = (".py", ".js", ".css", ".jinja", ".toml")
METADATA_FILENAMES = ("pyproject.toml", "README.md", "LICENSE")
WHEEL_FILENAME = f"lloydlab-{VERSION}-py3-none-any.whl"
RECORD_NAME = f"lloydlab-{VERSION}.dist-info/RECORD"


def find_package_files() -> list[Path]:
    """Return lloydlab's source files and package data."""
    paths = (PROJECT_ROOT / PACKAGE_PATH).rglob("*")
    return [path for path in paths if path.suffix in PACKAGE_FILE_SUFFIXES]


def build_wheel(output_directory: Path) -> None:
    """Bring the wheel in `output_directory` up to date, without setuptools if possible."""
    wheel_path = output_directory / WHEEL_FILENAME
    source_root = (PROJECT_ROOT / PACKAGE_PATH).parent
    sources = {
        path.relative_to(source_root).as_posix(): path.read_bytes() for path in find_package_files()
    }
    members = _read_reusable_members(wheel_path, sources.keys())
    if members is None:
        _run_setuptools(wheel_path)
    elif members | sources != members:
        _write_wheel(wheel_path, members | sources)


def _run_setuptools(wheel_path: Path) -> None:
    # Build from a copy, because setuptools writes its intermediate files next to the source.
    with TemporaryDirectory() as build_directory:
        shutil.copytree(
            PROJECT_ROOT / PACKAGE_PATH,
            Path(build_directory, PACKAGE_PATH),
            ignore=shutil.ignore_patterns("__pycache__"),
        )
        for filename in METADATA_FILENAMES:
            shutil.copy(PROJECT_ROOT / filename, build_directory)
        script = "from setuptools.build_meta import build_wheel; build_wheel('.')"
        command = [sys.executable, "-c", script]
        subprocess.run(command, cwd=build_directory, check=True, capture_output=True)
        shutil.copy(Path(build_directory, WHEEL_FILENAME), wheel_path)


def _read_reusable_members(wheel_path: Path, source_names: Set[str]) -> dict[str, bytes] | None:
    """Return the wheel's files by name, or None if its metadata or its file list is outdated."""
    if not wheel_path.exists():
        return None
    metadata_time = max((PROJECT_ROOT / name).stat().st_mtime for name in METADATA_FILENAMES)
    if wheel_path.stat().st_mtime <= metadata_time:
        return None
    with ZipFile(wheel_path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    member_names = {name for name in members if name.endswith(PACKAGE_FILE_SUFFIXES)}
    return members if member_names == source_names else None


def _write_wheel(wheel_path: Path, members: dict[str, bytes]) -> None:
    """Write `members` with a new RECORD, which lists the hash and size of each other file."""
    record_lines = []
    with ZipFile(wheel_path, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            if name == RECORD_NAME:
                continue
            archive.writestr(name, content)
            digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
            record_lines.append(f"{name},sha256={digest},{len(content)}\n")
        record_lines.append(f"{RECORD_NAME},,\n")
        archive.writestr(RECORD_NAME, "".join(record_lines))
