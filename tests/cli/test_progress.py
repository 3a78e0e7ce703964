"""What a slow run shows on standard error."""

import sys

import click

from tell_server.check.providers import DownloadNotice
from tell_server.output import progress


def run_stages():
    with progress.progress_bar() as step:
        step("reading [b]a.md", 0, 4)
        step(DownloadNotice("A model is needed."), 0, 1)
        step("checking", 0, 4)
        step("checking", 1, 4)


def test_a_quick_run_shows_only_the_notice_of_a_download(capsys):
    run_stages()
    notice, how_to_decline = capsys.readouterr().err.splitlines()
    assert notice.startswith("tell: A model is needed.") and "--no-models" in how_to_decline


def test_a_log_gets_one_line_for_each_slow_stage(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS_IN_A_LOG", -1)
    run_stages()
    lines = capsys.readouterr().err.splitlines()
    assert (lines[0], lines[3:]) == ("tell: reading [b]a.md...", ["tell: checking..."])


def test_a_terminal_gets_a_bar_before_and_after_the_notice(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    run_stages()
    before, after = click.unstyle(capsys.readouterr().err).split("A model is needed.")
    assert "reading [b]a.md" in before and "reading" not in after
    assert "checking" in after and "25%" in after
