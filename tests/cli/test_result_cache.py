"""Results that `tell check` keeps between runs."""

import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from cli.project import FILLER, HOPE, OTTER, ZOO
from tell_engine.profile import RuleFit, load_profile
from tell_fit.saving import save_profile
from tell_server.check import result_cache
from tell_server.check.checker import Checker
from tell_server.output import FORMATS

TEXT = f"{FILLER}\n{OTTER}\nI hope this helps!\n"


@pytest.fixture(autouse=True)
def results(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    repository.write("a.md", TEXT)
    repository.write("b.md", FILLER)
    repository.commit()
    return tmp_path / "cache/results"


@pytest.fixture
def checked(monkeypatch):
    """The text of each document that is really checked."""
    texts, check = [], Checker.check
    monkeypatch.setattr(Checker, "check", lambda *given: texts.append(given[1].source) or check(*given))
    return texts


def said(project, *flags):
    result = project.check(*flags)
    return result.exit_code, result.stdout_bytes, result.stderr


def entries(results):
    return list(results.glob("*/*"))


@pytest.mark.parametrize("form", FORMATS)
def test_only_a_changed_file_is_checked_again_and_the_output_is_the_same(project, checked, form):
    flags = "--format", form, "--fail-on-certain"
    first = said(project, *flags)
    checked.clear()
    assert (said(project, *flags), checked) == (first, [])
    project.write("b.md", FILLER + OTTER)
    second = said(project, *flags)
    assert checked == [FILLER + OTTER] and second == said(project, *flags, "--no-cache") != first


def refit(project):
    save_profile(replace(load_profile(Path("profile")), rules={HOPE: RuleFit(1.0, 0.1, 0.2, 0.0)}))


CHANGES = {
    "settings": lambda project: project.configure(rules='"zoo.otter" = "off"'),
    "pack": lambda project: project.write("zoo.yaml", ZOO.replace("weight: 2", "weight: 1")),
    "profile": refit,
    "baseline": lambda project: project.check("--write-baseline"),
    "manifest": lambda project: project.write("a.md.c2pa", "Not a manifest."),
    "base": lambda project: project.git("branch", "--force", "base", "HEAD"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_whatever_changes_a_result_changes_its_key(project, change):
    project.git("branch", "base")
    project.write("a.md", f"{TEXT}\nOne more sea otter.\n")
    project.commit()
    project.write("a.md", f"{TEXT}\nOne more sea otter.\n\nOne walrus.\n")
    flags = "--format", "json", "--diff", "base"
    before = said(project, *flags)
    change(project)
    assert said(project, *flags) == said(project, *flags, "--no-cache") != before


def test_results_last_for_a_day_and_for_one_installation(project, results, checked, monkeypatch):
    project.check("a.md")
    monkeypatch.setattr(result_cache, "_installation", lambda: "another")
    project.check("a.md")
    monkeypatch.setattr(result_cache, "date", type("Later", (), {"today": lambda: date(2099, 1, 1)}))
    project.check("a.md")
    assert len(checked) == 3 and [day.name for day in results.iterdir()] == ["2099-01-01"]


def test_a_warning_is_given_every_time(project):
    project.write("c.md", "<!-- tell-of -->\n")
    assert said(project) == said(project) and "tell-of" in said(project)[2]


def test_a_file_that_changes_while_it_is_checked_is_checked_again(project, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            "tell_server.check.selection.read_source", lambda path: project.write(path, FILLER).read_text()
        )
        assert project.found("a.md") == []
    project.write("a.md", TEXT)
    assert len(project.found("a.md")) == 2


@pytest.mark.parametrize("damage", [lambda data: data[:40], lambda data: data.replace(b"otter", b"hippo")])
def test_damage_is_ignored(project, results, damage):
    first = said(project)
    for entry in entries(results):
        entry.write_bytes(damage(entry.read_bytes()))
    assert said(project) == first


def test_the_cache_is_private_bounded_and_easy_to_clear(project, results, monkeypatch):
    project.check()
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o077 for path in (results, *entries(results))} == {0}
    project.tell("check", "--clear-cache")
    monkeypatch.setattr(result_cache, "MOST_BYTES", 4000)
    for form in FORMATS:
        project.check("--format", form)
        assert sum(entry.stat().st_size for entry in entries(results)) <= 4000
    assert project.tell("check", "--clear-cache").exit_code == 0 and not results.exists()


def test_nothing_is_kept_of_standard_input_or_with_the_flag_or_in_a_repository(project, results, monkeypatch):
    project.check("-", "--stdin-name", "a.md", input=OTTER)
    project.check("--no-cache")
    monkeypatch.setenv("TELL_CACHE_DIR", ".cache")
    project.check()
    assert not results.exists() and not Path(".cache/results").exists()


@pytest.mark.parametrize("flags", [(), ("--hook", "b.md")])
def test_a_run_whose_results_are_all_kept_imports_no_numpy(project, flags):
    project.write("b.md", TEXT)
    project.git("add", ".")
    command = [sys.executable, "-X", "importtime", "-m", "tell_server", "check", "--no-models", *flags]
    first, second = (subprocess.run(command, capture_output=True, text=True) for _ in range(2))
    assert (first.returncode, first.stdout) == (second.returncode, second.stdout)
    assert "numpy" in first.stderr and "numpy" not in second.stderr


def test_a_change_that_is_checked_on_several_cores_gives_the_same_result(project, monkeypatch):
    project.write("b.md", TEXT + FILLER.replace(" the ", " a "))
    project.write("c.md", FILLER.replace(" ", " old "))
    flags = "--format", "json", "--diff", "HEAD", "--fail-on-certain"
    alone = said(project, *flags, "--no-cache")
    monkeypatch.setattr("tell_server.check.parallel._processes", lambda selection: 2)
    assert said(project, *flags) == alone == said(project, *flags)
