"""Detect the book's public repository, for the launch buttons and the exported notebooks."""

import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

# Jupyter Book's default, when _config.yml names no repository.
PLACEHOLDER_URL = "https://github.com/executablebooks/jupyter-book"
DEFAULT_BRANCH = "HEAD"  # Binder resolves it to the repository's default branch
# The https, ssh and scp forms. It captures only the host and the path, never credentials.
REMOTE_URL = re.compile(
    r"(?:[a-z+]+://)?"  # scheme
    r"(?:[^/]*@)?"  # credentials
    r"(?:www\.|ssh\.)?(?P<host>github\.com|gitlab\.com)"
    r"(?::\d+(?=/))?"  # port
    r"[:/](?P<path>[\w.-]+(?:/(?!-/)[\w.-]+?)+?)(?:\.git)?/?"
    r"(?:[?#].*)?",  # query or fragment
    re.IGNORECASE,
)


class Repository(NamedTuple):
    url: str
    branch: str


def find_repository(
    project_root: Path, configured_url: str, configured_branch: str, environment: Mapping[str, str]
) -> Repository | None:
    """Return the repository from the config, else GitHub Actions, else the git remote, else None.

    Args:
        project_root: The directory that contains _config.yml.
        configured_url: `repository.url` in _config.yml, or "".
        configured_branch: `repository.branch` in _config.yml, or "".
        environment: The environment variables.

    Raises:
        ValueError: If `configured_url` is not a repository on github.com or gitlab.com.
    """
    repository = _detect_from_github_actions(project_root, environment)
    if repository is None:
        repository = _detect_from_git_remote(project_root)

    if configured_url and configured_url != PLACEHOLDER_URL:
        url = _normalize_url(configured_url)
        if url is None:
            # The message omits the actual value, which may contain a token.
            raise ValueError(
                "`repository.url` in _config.yml is invalid: expected "
                "https://github.com/OWNER/NAME or https://gitlab.com/OWNER/NAME"
            )
        if repository is None or repository.url.lower() != url.lower():
            repository = Repository(url, DEFAULT_BRANCH)

    if repository is None:
        return None
    return Repository(repository.url, configured_branch or repository.branch)


def _normalize_url(remote_url: str) -> str | None:
    """Return `remote_url` as https://HOST/PATH, or None if it is not on GitHub or GitLab."""
    match = REMOTE_URL.fullmatch(remote_url.strip())
    if not match:
        return None
    host = match["host"].lower()
    has_subgroup = match["path"].count("/") > 1
    if host == "github.com" and has_subgroup:  # only GitLab has subgroups
        return None
    return f"https://{host}/{match['path']}"


def _detect_from_github_actions(
    project_root: Path, environment: Mapping[str, str]
) -> Repository | None:
    server_url = environment.get("GITHUB_SERVER_URL", "https://github.com")
    url = _normalize_url(f"{server_url}/{environment.get('GITHUB_REPOSITORY', '')}")
    workspace = Path(environment.get("GITHUB_WORKSPACE", project_root))
    if not url or workspace.resolve() != project_root.resolve():
        return None
    # In a pull request, GITHUB_REF_NAME is not a branch of this repository.
    branch = environment.get("GITHUB_BASE_REF") or environment.get("GITHUB_REF_NAME")
    return Repository(url, branch or DEFAULT_BRANCH)


def _detect_from_git_remote(project_root: Path) -> Repository | None:
    # Without its own .git, a project inside another checkout would get that checkout's remote.
    if not (project_root / ".git").exists() or not shutil.which("git"):
        return None

    def run_git(*arguments: str) -> str:
        command = ["git", "-C", str(project_root), *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    remotes = [name for name in run_git("remote").split() if name != "upstream"]
    remote = remotes[0] if len(remotes) == 1 else "origin"
    url = _normalize_url(run_git("config", "--get", f"remote.{remote}.url"))
    if not url:
        return None

    branch = run_git("branch", "--show-current")
    if run_git("config", "--get", f"branch.{branch}.remote") == remote:
        tracked_ref = run_git("config", "--get", f"branch.{branch}.merge")
        branch = tracked_ref.removeprefix("refs/heads/")
    return Repository(url, branch or DEFAULT_BRANCH)
