"""TELL replaces only its own output, damages no file, and leaves nothing behind."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from cli.process import COMMAND, LINUX, run
from cli.project import FILLER, OTTER
from documents.made import word
from tell_fit.commands.fit import PROFILE_FILE
from tell_server.config.profiles import SHIPPED_PROFILE

pytestmark = LINUX

FIXED = "A grey seal swam by.\n"
OUTPUTS = {
    "report": ("report", "--no-models", "--format", "markdown", "a.md", "-o"),
    "html": ("report", "--no-models", "--format", "html", "a.md", "-o"),
    "json": ("report", "--no-models", "--format", "json", "a.md", "-o"),
    "voice": ("voice", "learn", Path(__file__).parents[1] / "voice/texts", "-o"),
}
EACH_OUTPUT = pytest.mark.parametrize("command", OUTPUTS.values(), ids=OUTPUTS)
REPORT_AND_VOICE = pytest.mark.parametrize("command", [OUTPUTS["report"], OUTPUTS["voice"]])


@pytest.fixture(autouse=True)
def draft(project):
    return project.write("a.md", OTTER)


@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize("flag", ["--fix", "--write-baseline"])
def test_a_file_keeps_its_links_owner_and_attributes(project, draft, flag, linked):
    path = draft if flag == "--fix" else project.write(".tell-baseline.json", '{"format": 1, "accepted": {}}')
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    path.chmod(0o664)
    try:
        os.setxattr(path, "user.colour", b"blue")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    if linked:
        os.link(path, "twin")
    before, content = path.stat(), path.read_text()
    assert project.check(flag, "a.md").exit_code == 0
    after = path.stat()
    assert path.read_text() != content and os.getxattr(path, "user.colour") == b"blue"
    assert (after.st_uid, after.st_gid, after.st_mode) == (before.st_uid, before.st_gid, before.st_mode)
    assert not linked or path.samefile("twin")


def test_a_linked_file_that_shrinks_keeps_none_of_its_old_end(project, draft):
    project.write("zoo.yaml", Path("zoo.yaml").read_text().replace("grey seal", "cod"))
    os.link(draft, "twin")
    project.check("--fix", "a.md")
    assert Path("twin").read_text() == "A cod swam by.\n"


@pytest.mark.parametrize("linked", [False, True])
def test_a_full_disk_costs_nothing(project, draft, linked):
    project.write("zoo.yaml", Path("zoo.yaml").read_text().replace("grey seal", "very large grey seal"))
    if linked:
        os.link(draft, "twin")
    before = set(project.folder.iterdir())
    result = run("check", "--no-models", "--fix", "a.md", disk=len(OTTER) + 2)
    assert result.returncode == 2 and "a.md: File too large" in result.stderr
    assert (draft.read_text(), set(project.folder.iterdir())) == (OTTER, before)


def test_init_leaves_no_empty_file_on_a_full_disk(tmp_path):
    (folder := tmp_path / "new").mkdir()
    assert (run("init", folder, disk=0).returncode, list(folder.iterdir())) == (2, [])


@pytest.mark.parametrize(("name", "content"), [("SIGKILL", OTTER), ("SIGTERM", FIXED), ("SIGHUP", FIXED)])
def test_a_kill_in_the_middle_of_a_write_leaves_one_whole_file(project, draft, name, content):
    script = (
        f"import os, signal; os.fsync = lambda _: os.kill(os.getpid(), signal.{name})\n"
        "from tell_server.cli import main; main(['check', '--no-models', '--fix'])"
    )
    # Fills the cache of packs, so that the fix is the only write.
    run("check", "--no-models")
    before = set(project.folder.iterdir())
    assert subprocess.run([sys.executable, "-c", script]).returncode == -getattr(signal, name)
    assert draft.read_text() == content
    assert name == "SIGKILL" or set(project.folder.iterdir()) == before


def test_workers_end_when_the_command_is_killed(project):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("one core starts no workers")
    for number in range(200):
        project.write(f"many/{number}.md", "".join(f"{number} {line}. {FILLER}\n" for line in range(100)))
    with psutil.Popen([*COMMAND, "check", "--no-models"], stdout=subprocess.PIPE) as command:
        while len(workers := command.children()) < 2:
            assert command.poll() is None
            time.sleep(0.01)
        command.kill()
        try:
            # The workers share this pipe, so it ends only when they all have.
            assert command.communicate(timeout=60)[0] == b""
        finally:
            for worker in filter(psutil.Process.is_running, workers):
                worker.kill()


@EACH_OUTPUT
def test_an_output_replaces_only_an_empty_file_or_one_of_its_kind(project, command):
    for content in ("My notes.\n", '{"schema": 1, "mine": true}', '{"format": 1, "accepted": {}}'):
        notes = project.write("notes.md", content)
        result = project.tell(*command, notes)
        assert (result.exit_code, notes.read_text()) == (2, content) and "not replaced" in result.stderr
    notes.write_text("")
    assert project.tell(*command, notes).exit_code == 0
    written = notes.read_bytes()
    notes.write_bytes(written.replace(b"\n", b"\r\n") + b" ")
    assert (project.tell(*command, notes).exit_code, notes.read_bytes()) == (0, written)


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.PDF", "a.docx"])
def test_a_report_is_not_written_under_the_name_of_another_kind_of_file(project, name):
    result = project.tell("report", "--no-models", "a.md", "-o", name)
    assert (result.exit_code, Path(name).exists()) == (2, False) and ".html, .md or .json" in result.stderr


@pytest.mark.parametrize(
    ("command", "output"),
    [("report in -o out.html", "out.html"), ("check --word-comments in", "in/a.tell.docx")],
)
def test_an_output_is_no_more_readable_than_its_sources(project, command, output):
    source, usual = project.write("in/a.docx", word(OTTER)), Path("a.md").stat().st_mode & 0o777

    def mode_after(mode):
        source.chmod(mode)
        assert project.tell(*command.split(), "--no-models").exit_code == 0
        return Path(output).stat().st_mode & 0o777

    assert (mode_after(0o644), mode_after(0o640)) == (usual, 0o600)
    Path(output).unlink()
    assert mode_after(0o600) == 0o600


def test_a_report_that_the_shell_sends_to_a_file_is_private_too(draft):
    draft.chmod(0o600)
    with Path("out.html").open("w") as file:
        assert run("report", "--no-models", "a.md", stdout=file).returncode == 0
    assert Path("out.html").stat().st_mode & 0o777 == 0o600


def test_a_report_on_a_closed_folder_or_on_standard_input_is_private(project):
    project.write("closed/a.md", OTTER).parent.chmod(0o700)
    for source, output in (("closed", "one.md"), ("-", "two.md")):
        project.tell("report", "--no-models", source, "-o", output, input=OTTER)
        assert Path(output).stat().st_mode & 0o777 == 0o600


@REPORT_AND_VOICE
@pytest.mark.parametrize("name", ["link.md", "folder/new.md", "hook", "folder/../new.md"])
def test_an_output_follows_no_link_out_of_the_repository(repository, tmp_path, command, name):
    (other := tmp_path / "other").mkdir()
    (other / ".git").mkdir()
    Path("link.md").symlink_to(other / "new.md")
    Path("folder").symlink_to(other)
    Path("hook").symlink_to(".git/hooks/new.md")
    result = repository.tell(*command, name)
    assert result.exit_code == 2 and "leads outside the project" in result.stderr
    assert list(tmp_path.rglob("new.md")) == []


@REPORT_AND_VOICE
def test_an_output_goes_where_the_user_plainly_says(repository, tmp_path, command):
    Path("link.md").symlink_to("kept.md")
    assert [repository.tell(*command, name).exit_code for name in ("link.md", "../out.md")] == [0, 0]
    assert Path("link.md").is_symlink() and Path("kept.md").read_text() == (tmp_path / "out.md").read_text()


@REPORT_AND_VOICE
def test_a_pipe_or_standard_output_is_written_to_and_not_replaced(project, command):
    project.tell(*command, "plain")
    os.mkfifo("pipe")
    assert "nothing is reading this pipe" in project.tell(*command, "pipe").stderr
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        assert project.tell(*command, "pipe").exit_code == 0
        assert reader.read() == Path("plain").read_text() and Path("pipe").is_fifo()
    with project.write("log", "Before.\n").open("a") as log:
        assert run(*command, "/dev/stdout", stdout=log).returncode == 0
    assert Path("log").read_text() == "Before.\n" + Path("plain").read_text()


def test_a_device_is_written_to_and_not_replaced(project):
    reader, device = os.openpty()
    with os.fdopen(reader, "rb", buffering=0) as screen, os.fdopen(device, "wb"):
        Path("empty").mkdir()
        result = project.tell("report", "--no-models", "--format", "json", "empty", "-o", os.ttyname(device))
        assert (result.exit_code, result.stdout, screen.read(9)) == (0, "", b'{"schema"')


def test_every_file_of_a_profile_may_be_fitted_again():
    files = list(SHIPPED_PROFILE.iterdir())
    assert files and all(re.match(PROFILE_FILE.signature, file.read_bytes(), re.DOTALL) for file in files)


@pytest.mark.parametrize("name", ["profile.json", "phrasing.npz"])
def test_a_fit_replaces_no_other_file_and_follows_no_link_out(repository, tmp_path, name):
    mine = repository.write(f"out/{name}", '{"name": "mine"}')
    assert f"{name}: not replaced" in repository.tell("fit", ".", "-o", "out").stderr
    mine.unlink()
    mine.symlink_to(tmp_path / "elsewhere")
    assert "leads outside" in repository.tell("fit", ".", "-o", "out").stderr


def test_a_plot_replaces_no_other_picture(project):
    from matplotlib.figure import Figure

    Figure().savefig("mine.png")
    assert "mine.png: not replaced" in project.tell("eval", ".", "--plot", "mine.png").stderr


@pytest.mark.parametrize("arguments", ["check --no-models a.md", "--help"])
def test_output_that_cannot_be_written_is_one_line_and_status_2(project, arguments):
    with Path("log").open("w") as log:
        result = run(*arguments.split(), stdout=log, disk=0)
        assert (result.returncode, result.stderr) == (2, "tell: could not finish: File too large\n")
        assert run(*arguments.split(), stdout=log, stderr=log, disk=0).returncode == 2


@pytest.mark.parametrize("kind", [ValueError, EOFError])
def test_an_unexpected_error_is_one_line_that_quotes_nothing(project, monkeypatch, kind):
    def fail(*_, **__):
        raise kind("hunter2")

    monkeypatch.setattr("tell_server.check.checker.Checker.check", fail)
    result = project.check()
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert f"unexpected {kind.__name__}" in result.stderr and "hunter2" not in result.stderr
    monkeypatch.setenv("TELL_TRACEBACK", "1")
    assert "hunter2" in project.check().stderr


@pytest.mark.parametrize("form", ["html", "markdown", "json"])
def test_a_report_cannot_drive_a_terminal_or_a_runner(project, form):
    project.write("a.md", "\x1b]0;x\x07 \x9b \u202e ##[error] a sea otter\r::error::\x1b[2J\n")
    page = project.tell("report", "--no-models", "--format", form).stdout_bytes.decode()
    assert "sea otter" in page
    assert not re.search(r"[\x1b\x07\x9b\u202e\r]|^\s*::|##\[", page, re.MULTILINE)
