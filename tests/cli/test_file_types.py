"""Which files a run reads and how, through the real command."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from cli.project import FILLER, OTTER

REMARK = f"name = 'walrus'  # {OTTER}"


def paths(project, *arguments):
    return [document["path"] for document in project.documents(*arguments)]


def test_a_folder_run_reads_markup_and_says_in_one_line_what_it_passed_over(project):
    for name in ("a.rst", "b.tex", "c.rtf", "d.rtf", "e.py", "f.png"):
        project.write(name, OTTER)
    assert paths(project) == ["a.rst", "b.tex"]
    assert project.check().stderr == (
        "tell: passed over documents that TELL cannot read (2 .rtf) "
        "and source files that `include` in the settings does not name (1 .py)\n"
    )


def test_a_named_source_file_is_read_for_its_comments(project):
    project.write("a.py", REMARK)
    assert project.found("a.py") == ["a.py:1:22 zoo.otter"]


def test_a_named_file_of_unknown_type_is_read_as_plain_text_with_a_warning(project):
    project.write("a.xyz", OTTER)
    result = project.check("a.xyz")
    assert (result.exit_code, "zoo.otter" in result.stdout) == (0, True)
    assert "a.xyz: unknown file type, so it was read as plain text" in result.stderr


def test_include_adds_files_to_a_folder_run_and_to_a_diff(repository):
    repository.configure('include = ["src/", "*.notes", "!src/made.py"]')
    for name in ("src/a.py", "src/made.py", "src/logo.png", "b.py", "c.notes"):
        repository.write(name, REMARK)
    assert paths(repository) == paths(repository, "--diff", "main") == ["c.notes", "src/a.py"]


def test_formats_names_the_format_of_a_pattern_and_the_later_one_wins(project):
    project.configure('formats = { "docs/" = "latex", "*.txt" = "rst" }')
    project.write("docs/a.txt", f"Run::\n\n   walrus\n\n{OTTER}")
    project.write("docs/b.inc", f"% walrus\n{OTTER}")
    assert project.found() == ["docs/a.txt:5:3 zoo.otter", "docs/b.inc:2:3 zoo.otter"]


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
def test_skip_leaves_regions_out_of_the_prose(project, name):
    project.configure("skip = ['(?s)BEGIN.*?END', 'TODO: \\w+']")
    project.write(name, f"BEGIN\n\nA walrus.\n\nEND\n\nTODO: walrus. {OTTER}")
    [document] = project.documents(name)
    assert [(f["text"], f["line"], f["column"]) for f in document["findings"]] == [("sea otter", 7, 17)]
    assert document["words"] == 5


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ('formats = { "*.txt" = "rest" }', 'tell.toml:4: unknown format; the nearest is "r'),
        ("skip = ['a', '(b']", "tell.toml:4: pattern 2 of skip is not a regular expression"),
        ("skip = ['(?R)']", "pattern 1 of skip is not a regular expression"),
        ("skip = ['((a{999}){999}){999}']", "pattern 1 of skip repeats too much"),
        ("skip = ['(a|aa)+$']", "a.md: pattern 1 of skip in the settings ran for more than"),
    ],
)
def test_a_mistake_in_these_settings_is_named(project, monkeypatch, setting, complaint):
    monkeypatch.setattr("tell_server.config.settings.PATTERN_SECONDS", 0.05)
    project.configure(setting)
    project.write("a.md", "a" * 80 + "!")
    result = project.check("a.md")
    assert result.exit_code == 2
    assert complaint in result.stderr


@pytest.mark.parametrize(
    ("name", "text", "is_fixed"),
    [
        ("a.rst", "*A sea otter swam by the pier.*", True),
        ("a.tex", r"\textbf{A sea otter swam by the pier.}", True),
        ("a.adoc", OTTER, True),
        ("a.org", OTTER, True),
        ("a.html", f"<p>{OTTER}</p>", True),
        ("a.rst", "+-----------+\n| sea otter |\n+-----------+", False),
        ("a.rst", "A `sea otter`_ swam.", False),
        ("a.rst", "sea otter\n   A term of a glossary.", False),
        ("a.tex", "A sea~otter swam.", False),
        ("a.tex", "A sea % why\notter swam.", False),
        ("a.tex", r"\begin{mine}A sea otter swam.\end{mine}", False),
        ("a.html", "<p>A sea&nbsp;otter swam.</p>", False),
        ("a.py", f"# {OTTER}", False),
    ],
)
def test_fix_changes_only_plain_words_in_markup(project, name, text, is_fixed):
    path = project.write(name, text)
    assert len(project.found(name)) == 1
    assert project.check("--fix", name).exit_code == 0
    assert path.read_text() == (text.replace("sea otter", "grey seal") if is_fixed else text)


def test_settings_cannot_make_fix_edit_source_code(project):
    project.configure('formats = { "*.py" = "markdown" }')
    path = project.write("a.py", OTTER)
    assert "not fixed" in project.check("--fix", "a.py").stderr
    assert path.read_text() == OTTER


def test_the_certain_gate_reads_through_markup(project):
    project.write("a.tex", r"I hope this \emph{helps}!")
    assert project.check("--fail-on-certain", "a.tex").exit_code == 1


@pytest.mark.skipif(os.name != "posix", reason="the hook is a shell script")
def test_the_commit_message_hook_stops_only_what_a_chatbot_left_behind(repository):
    hooks = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    [entry] = [hook["entry"] for hook in hooks if hook["stages"] == ["commit-msg"]]
    command = entry.replace("tell", f"{shlex.quote(sys.executable)} -m tell_server", 1)
    repository.write(".git/hooks/commit-msg", f'#!/bin/sh\n{command} "$1"\n').chmod(0o755)
    repository.git(
        "commit", "--allow-empty", "-m", "Mend the mast\n\nCo-authored-by: Copilot <a@example.org>"
    )
    with pytest.raises(subprocess.CalledProcessError) as stopped:
        repository.git("commit", "--allow-empty", "-m", "Mend the sail\n\nI hope this helps!")
    assert b"chatbot.hope-this-helps" in stopped.value.stderr


def test_a_declared_agent_is_stated_and_adds_nothing(project):
    def check(message):
        return project.documents("--stdin-name", "COMMIT_EDITMSG", "-", input=message)[0]

    plain, declared = check(FILLER), check(f"{FILLER}\nCo-authored-by: Copilot <a@example.org>\n")
    assert plain.pop("facts") == []
    assert declared.pop("facts") == ["The text names Copilot as an author. This is not counted in the total."]
    assert declared == plain
