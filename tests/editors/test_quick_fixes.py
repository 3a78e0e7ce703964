"""The settings' quick fixes and the Problems panel in real VS Code, before and after a reload."""

import tomllib
from typing import Any

import pytest

from editors.real import REPOSITORY, code_server, environment, in_vscode, needs_editors
from lsp.harness import MIXED, furnish, with_passages

pytestmark = needs_editors


@pytest.fixture(scope="module")
def seen(tmp_path_factory: pytest.TempPathFactory) -> Any:
    workspace, home = tmp_path_factory.mktemp("workspace"), tmp_path_factory.mktemp("home")
    furnish(workspace, 'models = "off"\n')
    (workspace / "weeds.txt").write_text("It was a rich tapestry of weeds.\n")
    (workspace / "logs.tex").write_text("\\begin{itemize}\n\\item Delve into the logs.\n\\end{itemize}\n")
    (workspace / "NOTES").write_text("We shave the yak every morning.\n")
    (with_passages(workspace / "mixed", 'models = "off"') / "passage.md").write_text(MIXED)
    with code_server(home, {}, environment(home)) as address:
        return in_vscode(REPOSITORY / "clients/vscode/test/reloader.mjs", address, workspace)


def test_each_fix_took_its_underline_away_even_in_a_file_without_a_suffix(seen: Any) -> None:
    settings = tomllib.loads(seen["changed"])
    assert (settings["allow"], settings["rules"]) == (["rich tapestry"], {"house.yak": "off"})
    assert settings["overrides"] == [{"paths": ["/logs.tex"], "allow": ["Delve into the logs"]}]


def test_after_a_reload_they_are_taken_back_by_the_command_and_by_a_quick_fix(seen: Any) -> None:
    assert "Stop allowing “rich tapestry”" in seen["choices"]
    settings = tomllib.loads(seen["restored"])
    assert (settings["allow"], settings["rules"]) == ([], {})


def test_passages_and_next_steps_are_in_the_problems_panel(seen: Any) -> None:
    assert "passage.stands-out" in seen["passage"]
    assert seen["step"].startswith("Next step: ")
