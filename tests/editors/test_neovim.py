"""The plugin and the server in real Neovim. `neovim.lua` does the typing."""

from pathlib import Path
from typing import Any

import psutil
import pytest

from editors.real import DRAFT, FIXED, PATIENCE, in_neovim, needs_editors
from lsp.harness import furnish, gone

pytestmark = needs_editors


@pytest.fixture(scope="module")
def seen(tmp_path_factory: pytest.TempPathFactory) -> Any:
    workspace = furnish(tmp_path_factory.mktemp("workspace"))
    (workspace / "draft.md").write_text(DRAFT, encoding="utf-8")
    return in_neovim(Path(__file__).with_name("neovim.lua"), workspace, tmp_path_factory.mktemp("home"))


def test_the_underline_is_on_the_word(seen: Any) -> None:
    assert (seen["encoding"], seen["underlined"], seen["typed"]) == ("utf-8", "zebra", "yak")


def test_the_hover_explains_it(seen: Any) -> None:
    assert "Machines love stripes." in seen["hover"]
    assert "LLR +2.5" in seen["hover"]


def test_a_fix_after_an_emoji_gives_the_right_text(seen: Any) -> None:
    assert seen["fixed"] == FIXED


def test_the_lens_the_status_line_and_the_arithmetic_agree(seen: Any) -> None:
    assert seen["lens"].startswith("TELL: not weighed")
    assert seen["status"] == "TELL not weighed"
    assert "too short to weigh" in seen["arithmetic"]


def test_the_report_is_opened_and_holds_unsaved_text(seen: Any) -> None:
    assert "An unsaved" in seen["report"]


def test_saving_the_settings_file_takes_effect(seen: Any) -> None:
    assert seen["severity_after_saving_settings"] == "ERROR"


def test_the_health_check_passes(seen: Any) -> None:
    assert "OK tell " in seen["health"]
    assert "ERROR" not in seen["health"]


def test_no_process_is_left(seen: Any) -> None:
    assert seen["children"]
    servers = [process for process in psutil.process_iter() if process.pid in seen["children"]]
    _, alive = psutil.wait_procs([server for server in servers if not gone(server)], PATIENCE)
    assert alive == []
