"""What every folder of tests may use."""

import signal

import pytest
from click.testing import CliRunner

from tell_server.cli import main


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="rewrite the files in tests/snapshots")


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, and every process of a test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):  # So does nohup, with a closed terminal.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture
def tell(monkeypatch):
    """Runs the `tell` command in this process, as if it had just started."""
    for name in (
        "NO_COLOR",
        "FORCE_COLOR",
        "PRE_COMMIT",
        "PRE_COMMIT_FROM_REF",
        "PRE_COMMIT_TO_REF",
        "PRE_COMMIT_REMOTE_NAME",
    ):
        monkeypatch.delenv(name, raising=False)
    # The output must not depend on whether an earlier test has downloaded the models.
    monkeypatch.setattr("tell_server.check.pipeline.to_download", lambda provider: [])
    # Nor on how slow the machine is.
    monkeypatch.setattr("tell_server.output.progress._QUIET_SECONDS_IN_A_LOG", float("inf"))

    def run(*arguments, **options):
        return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False, **options)

    return run
