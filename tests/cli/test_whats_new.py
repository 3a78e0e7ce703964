"""Changed lines, the hook and the baseline."""

import json
import os

import pytest

from cli.project import FILLER, HOPE, OTTER

OLD = f"{FILLER}\n{OTTER}\nI hope this helps!\n"
WALRUS = "\nThen a walrus.\n"


@pytest.fixture
def old(repository):
    repository.write("docs/a.md", OLD)
    repository.write("untouched.md", OLD)
    repository.commit()
    return repository


def test_diff_shows_new_lines_and_weighs_the_whole_document(old):
    old.write("docs/a.md", "# Log\n" + OLD + WALRUS)
    old.write("untracked.md", OTTER)
    old.write("code.py", OTTER)
    assert old.found("--diff", "HEAD") == ["docs/a.md:8:8 zoo.walrus", "untracked.md:1:3 zoo.otter"]
    assert old.documents("--diff", "HEAD")[0]["total"] == old.documents("docs/a.md")[0]["total"]


def test_diff_starts_where_the_branch_left(old, monkeypatch):
    old.git("branch", "topic")
    old.write("untouched.md", FILLER)
    old.commit()
    old.git("switch", "topic")
    old.write("docs/a.md", OLD + WALRUS)
    old.commit()
    assert old.found("--diff", "main") == ["docs/a.md:7:8 zoo.walrus"]
    monkeypatch.chdir("docs")
    assert old.found("--diff", "main") == ["a.md:7:8 zoo.walrus"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX file names")
@pytest.mark.parametrize("name", ["b.md", 'é "x"\t\n*.md', ":(top)-x.md"])
def test_a_rename_brings_no_old_findings(old, name):
    (old.folder / "docs/a.md").unlink()
    old.write(name, OLD + WALRUS)
    old.git("add", ".")
    assert old.found("--staged", name) == old.found("--diff", "HEAD") == [f"{name}:7:8 zoo.walrus"]


def test_saving_a_file_another_way_changes_no_line(old):
    old.write("docs/a.md", (OLD + WALRUS).replace("\n", "\r").encode("utf-16"))
    assert old.found("--diff", "HEAD") == ["docs/a.md:7:8 zoo.walrus"]


def test_a_finding_is_new_if_any_of_its_lines_is(repository):
    repository.write("a.md", "A sea\nlion.\n")
    repository.commit()
    repository.write("a.md", "A sea\notter.\n")
    assert repository.found("--diff", "HEAD") == ["a.md:1:3 zoo.otter"]


def test_staged_reads_the_index_and_not_the_file(old):
    old.write("docs/a.md", OLD + WALRUS)
    old.git("add", ".")
    path = old.write("docs/a.md", "Quite another text.")
    assert old.found("--staged") == ["docs/a.md:7:8 zoo.walrus"]
    assert path.read_text() == "Quite another text."


def test_staged_works_before_the_first_commit(repository):
    repository.git("switch", "--orphan", "fresh")
    repository.furnish()
    repository.write("a.md", OTTER)
    repository.git("add", ".")
    assert repository.found("--staged") == ["a.md:1:3 zoo.otter"]


def test_a_fix_keeps_to_the_new_lines(old):
    path = old.write("docs/a.md", f"{OLD}\nOne more sea otter.\n")
    old.check("--diff", "HEAD", "--fix")
    assert path.read_text() == f"{OLD}\nOne more grey seal.\n"


@pytest.mark.parametrize("ref", ["nowhere", "--output=x"])
def test_an_unknown_ref_is_named(old, ref):
    result = old.check(f"--diff={ref}")
    assert (result.exit_code, result.stderr) == (
        2,
        f'tell: git knows no commit "{ref}"; in CI, fetch it first\n',
    )


def test_outside_a_repository_git_says_so(project, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(project.folder.parent))
    result = project.check("--staged")
    assert result.exit_code == 2 and "not a git repository" in result.stderr


@pytest.mark.parametrize(
    ("added", "rules", "status"),
    [
        ("A plain line.", "", 0),
        ("A walrus, which is heavy but no chatbot's.", "", 0),
        ("Great question! People say that too.", "", 0),
        ("So there it is. I hope this helps!", "", 1),
        ("<!-- tell-ignore-next-line -->\nSo there it is. I hope this helps!", "", 0),
        ("So there it is. I hope this helps!", f'"{HOPE}" = "warning"', 0),
        ("A walrus.", '"zoo.walrus" = "error"', 1),
    ],
)
def test_the_hook_stops_only_what_is_new_and_nearly_certain(old, added, rules, status):
    old.configure(rules=rules)
    old.write("docs/a.md", f"{added}\n\n{OLD}")
    old.git("add", ".")
    assert old.check("--hook", "docs/a.md").exit_code == status


def test_before_a_push_the_hook_checks_the_range(old, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~1")
    assert f"docs/a.md:5:1: {HOPE}" in old.check("--hook", "docs/a.md").stdout


def test_the_hook_checks_the_branch_that_is_pushed_and_all_of_a_first_push(old, monkeypatch):
    old.git("switch", "-c", "other")
    old.write("docs/new.md", "I hope this helps!")
    old.commit()
    old.git("switch", "-")
    monkeypatch.setenv("PRE_COMMIT_REMOTE_NAME", "origin")
    assert old.check("--hook", "docs/a.md").exit_code == 1
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "other")
    assert f"docs/new.md:1:1: {HOPE}" in old.check("--hook", "docs/new.md").stdout


def test_a_baseline_outlasts_moves_and_wraps_but_accepts_no_copy(project):
    project.write("docs/a.md", OLD)
    assert project.check("--write-baseline").stdout.startswith("Accepted 2 findings of 1 file")
    moved = f"I hope this helps!\r\n\r\n# Log\r\n\r\nAt noon. A sea\r\notter swam by.\r\n\r\n{FILLER}"
    project.write("docs/a.md", moved)
    assert project.found() == []
    assert project.check("--fail-on-certain", "--max-findings", 0).exit_code == 0
    assert len(project.found("--no-baseline")) == 2
    project.write("docs/a.md", f"{moved}\n{OTTER}\nAnother sea otter.")
    assert project.found() == ["docs/a.md:10:3 zoo.otter", "docs/a.md:12:9 zoo.otter"]


def test_writing_a_baseline_keeps_the_entries_of_other_files_that_exist(project):
    for name in ("a.md", "b.md", "gone.md"):
        project.write(name, OTTER)
    project.check("--write-baseline")
    (project.folder / "gone.md").unlink()
    project.write("a.md", "Mended.")
    project.check("--write-baseline", "a.md")
    baseline = json.loads((project.folder / ".tell-baseline.json").read_bytes())
    assert (baseline["format"], list(baseline["accepted"])) == (1, ["b.md"])


def test_only_the_user_can_put_a_baseline_outside_the_project(project):
    project.write("a.md", OTTER)
    project.configure('baseline = "../outside.json"')
    assert "leads outside the project" in project.check("--write-baseline").stderr
    assert not (project.folder.parent / "outside.json").exists()
    project.check("--write-baseline", "--baseline", "../outside.json")
    assert project.found() == []


@pytest.mark.parametrize(
    ("content", "cause"), [('{"name": "app"}', "not a baseline"), ('{"format": 2}', "needs a newer TELL")]
)
def test_a_file_that_is_no_baseline_is_neither_used_nor_replaced(project, content, cause):
    project.write("a.md", OTTER)
    file = project.write(".tell-baseline.json", content)
    for flags in ((), ("--write-baseline",)):
        result = project.check(*flags)
        assert result.exit_code == 2 and cause in result.stderr
    assert file.read_text() == content


def test_the_hook_checks_a_named_file_whole_if_it_has_nothing_staged(old):
    assert old.check("--hook").exit_code == old.check("--staged", "--hook", "docs/a.md").exit_code == 0
    assert old.check("--hook", "docs/a.md").exit_code == 1
    old.write("docs/a.md", OLD + WALRUS)
    old.git("add", ".")
    assert old.found("--hook", "docs/a.md", "untouched.md") == [
        "docs/a.md:7:8 zoo.walrus",
        "untouched.md:3:3 zoo.otter",
        f"untouched.md:5:1 {HOPE}",
    ]


@pytest.fixture
def forked(old):
    """On `topic`. Since it left, `main` has gained some findings and lost others."""
    old.git("branch", "topic")
    old.write("docs/a.md", f"One walrus.\n\n{OLD}")
    old.write("theirs.md", "I hope this helps!")
    old.write("untouched.md", FILLER)
    old.commit()
    old.git("switch", "topic")
    old.write("docs/a.md", OLD + WALRUS)
    old.write("ours.md", OTTER)
    old.commit()
    return old


def test_in_a_merge_only_what_neither_side_had_is_new(forked):
    forked.git("merge", "--no-commit", "main")
    assert forked.found("--hook", "docs/a.md", "ours.md", "theirs.md") == []
    assert forked.found("--diff", "main") == ["docs/a.md:9:8 zoo.walrus", "ours.md:1:3 zoo.otter"]
    forked.write("docs/a.md", f"One walrus.\n\n{OLD}{WALRUS}\nA last sea otter.\n")
    forked.git("add", ".")
    assert forked.found("--staged") == ["docs/a.md:11:8 zoo.otter"]


def test_a_push_does_not_answer_for_merged_text_that_the_remote_has(forked, monkeypatch):
    forked.git("update-ref", "refs/remotes/origin/main", "main")
    forked.git("update-ref", "refs/remotes/origin/topic", "topic")
    forked.git("merge", "--no-edit", "main")
    forked.write("new.md", OTTER)
    forked.commit()
    for name, value in {"REMOTE_NAME": "origin", "FROM_REF": "origin/topic", "TO_REF": "topic"}.items():
        monkeypatch.setenv(f"PRE_COMMIT_{name}", value)
    assert forked.found("--hook") == ["new.md:1:3 zoo.otter"]


def test_a_shallow_clone_is_compared_with_the_fork_or_not_at_all(forked, monkeypatch):
    forked.git("clone", "--depth=1", "--no-single-branch", forked.folder.as_uri(), "../clone")
    monkeypatch.chdir("../clone")
    result = forked.check("--diff", "origin/main")
    assert result.exit_code == 2 and "git fetch --unshallow" in result.stderr
    forked.git("-C", "../clone", "fetch", "--depth=2", "origin", "main")
    assert forked.found("--diff", "origin/main") == ["docs/a.md:7:8 zoo.walrus", "ours.md:1:3 zoo.otter"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_rename_that_git_does_not_see_brings_no_old_findings(old, encoding):
    (old.folder / "docs/a.md").unlink()
    old.write("b.md", (OLD + WALRUS).encode(encoding))
    old.write("other.md", OTTER)
    new = ["b.md:7:8 zoo.walrus", "other.md:1:3 zoo.otter"]
    assert old.found("--diff", "HEAD") == new
    old.git("add", ".")
    assert old.found("--staged") == new


def test_a_file_that_is_split_off_brings_no_old_findings(old):
    old.write("docs/a.md", "See the log.\n")
    old.write("docs/log.md", OLD + WALRUS)
    assert old.found("--diff", "HEAD") == ["docs/log.md:7:8 zoo.walrus"]


def test_a_baseline_follows_a_renamed_file_but_not_a_copy(project):
    original = project.write("a.md", OLD)
    project.check("--write-baseline")
    project.write("docs/b.md", OLD + WALRUS)
    assert len(project.found()) == 3
    original.unlink()
    assert project.found() == ["docs/b.md:7:8 zoo.walrus"]


def test_with_a_baseline_only_files_with_something_new_are_printed(project):
    for name in "abcde":
        project.write(f"{name}.md", OLD)
    project.check("--write-baseline")
    assert project.check().stdout == "No new findings in 5 files. --no-baseline shows the accepted ones.\n"
    assert "a.md" in project.check("--summary").stdout
    assert "A gate was reached" in project.check("--fail-on", "mild").stdout
    project.write("a.md", OLD + WALRUS)
    printed = project.check().stdout
    assert "zoo.walrus" in printed and "no findings" not in printed
