"""Every link and path in the manual leads somewhere, and every page can be reached."""

import re
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
PAGES = [*REPOSITORY.glob("*.md"), REPOSITORY / "examples/README.md", *REPOSITORY.glob("docs/**/*.md")]


def without_code(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """The addresses that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.+)", without_code(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.relative_to(REPOSITORY).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_code(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize(
    ("index", "folder"),
    [
        ("README.md", "docs"),
        ("CONTRIBUTING.md", "docs/dev"),
        ("docs/measurements/README.md", "docs/measurements"),
    ],
)
def test_an_index_lists_every_page_of_its_folder(index, folder):
    index = REPOSITORY / index
    links = {index.parent / path for path in re.findall(r"\]\(([^)#]+)", index.read_text("utf-8"))}
    assert set((REPOSITORY / folder).glob("*.md")) - links - {index} == set()


@pytest.mark.parametrize("name", ["architecture.md", "extending.md"])
def test_contributors_are_sent_only_to_files_that_exist(name):
    paths = re.findall(r"`([\w./]+(?:/|\.py|\.md))`", without_code(REPOSITORY / "docs/dev" / name))
    roots = ["", "tell_engine", "tell_engine/*", "models/tell_models", "server/tell_server", "tell_fit"]
    assert len(paths) > 10
    assert [p for p in paths if not any(any(REPOSITORY.glob(str(Path(root, p)))) for root in roots)] == []
