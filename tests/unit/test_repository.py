"""Detection of the book's repository from the config, GitHub Actions and the git remote."""

import pytest
from helpers.git import BRANCH, init_repository, run_git

from book_extension.repository import PLACEHOLDER_URL, find_repository

REPOSITORY_URL = "https://github.com/me/book"
ACTIONS_ENVIRONMENT = {"GITHUB_REPOSITORY": "me/book", "GITHUB_REF_NAME": "trunk"}


@pytest.fixture
def checkout(tmp_path):
    """A checkout whose remote differs from the repository in ACTIONS_ENVIRONMENT."""
    init_repository(tmp_path, origin="git@github.com:remote/book.git")
    return tmp_path


@pytest.mark.parametrize(
    "remote_url",
    [
        REPOSITORY_URL,
        f"{REPOSITORY_URL}.git/",
        "git@github.com:me/book.git",
        "ssh://git@github.com:22/me/book.git",
        "https://me:s3cr@t@github.com/me/book.git",
        f"{REPOSITORY_URL}?token=s3cret",
    ],
)
def test_find_repository_normalizes_remote_and_strips_credentials(tmp_path, remote_url):
    init_repository(tmp_path, origin=remote_url)
    assert find_repository(tmp_path, "", "", {}) == (REPOSITORY_URL, BRANCH)


@pytest.mark.parametrize(
    "remote_urls",
    [
        {},
        {"upstream": REPOSITORY_URL},
        {"origin": "/somewhere/book", "upstream": REPOSITORY_URL},
        {"origin": "https://example.org/github.com/me/book"},
        {"origin": "https://github.com.example.org/me/book"},
    ],
)
def test_find_repository_ignores_upstream_and_unsupported_hosts(tmp_path, remote_urls):
    init_repository(tmp_path, **remote_urls)
    assert find_repository(tmp_path, PLACEHOLDER_URL, "", {}) is None


def test_find_repository_accepts_gitlab_subgroups(tmp_path):
    init_repository(tmp_path, origin="git@gitlab.com:school/maths/book.git")
    assert find_repository(tmp_path, "", "", {}).url == "https://gitlab.com/school/maths/book"


def test_find_repository_uses_tracked_branch_name(checkout):
    run_git(checkout, "config", f"branch.{BRANCH}.remote", "origin")
    run_git(checkout, "config", f"branch.{BRANCH}.merge", "refs/heads/main")
    assert find_repository(checkout, "", "", {}).branch == "main"


def test_find_repository_ignores_enclosing_checkout(checkout):
    project_root = checkout / "unzipped"
    project_root.mkdir()
    environment = {"GITHUB_REPOSITORY": "me/other", "GITHUB_WORKSPACE": str(checkout)}
    assert find_repository(project_root, "", "", environment) is None


def test_find_repository_prefers_github_actions_to_remote(checkout):
    assert find_repository(checkout, "", "", ACTIONS_ENVIRONMENT) == (REPOSITORY_URL, "trunk")


def test_find_repository_uses_base_branch_of_pull_request(checkout):
    environment = ACTIONS_ENVIRONMENT | {"GITHUB_BASE_REF": "base"}
    assert find_repository(checkout, "", "", environment) == (REPOSITORY_URL, "base")


def test_find_repository_prefers_configured_branch(checkout):
    assert find_repository(checkout, "", "v1", ACTIONS_ENVIRONMENT) == (REPOSITORY_URL, "v1")


def test_find_repository_prefers_configured_url(checkout):
    url = "https://github.com/chosen/book"
    assert find_repository(checkout, url, "", ACTIONS_ENVIRONMENT) == (url, "HEAD")


def test_find_repository_rejects_invalid_configured_url(checkout):
    with pytest.raises(ValueError, match="repository.url"):
        find_repository(checkout, "book", "", ACTIONS_ENVIRONMENT)
