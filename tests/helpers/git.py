"""Create temporary git repositories."""

import subprocess

BRANCH = "term/2"  # its slash must be quoted in some URLs
IDENTITY_OPTIONS = ["-c", "user.name=test", "-c", "user.email=test@example.org"]


def run_git(directory, *arguments):
    command = ["git", *IDENTITY_OPTIONS, "-C", directory, *arguments]
    subprocess.run(command, check=True, capture_output=True)


def init_repository(directory, **remote_urls):
    """Create a repository on BRANCH, with one remote for each keyword argument."""
    run_git(directory, "init", f"--initial-branch={BRANCH}")
    for name, url in remote_urls.items():
        run_git(directory, "remote", "add", name, url)
