"""The command group, `tell rules`, `tell explain`, and the examples that the manual points to."""

import json
import subprocess
import sys
import tomllib
from dataclasses import replace
from importlib.metadata import EntryPoint, version
from pathlib import Path

import pytest

from cli.project import FILLER, HOPE, ZOO
from tell_engine.instruments import registry
from tell_engine.profile import RuleFit, load_profile
from tell_fit.saving import save_profile
from tell_server.cli import COMMANDS

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_help_lists_the_commands_and_imports_none_of_them():
    command = [sys.executable, "-X", "importtime", "-m", "tell_server", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert COMMANDS["check"] in result.stdout
    assert "tell_server.cli" in result.stderr and "numpy" not in result.stderr


def test_checking_without_models_imports_no_runtime(project):
    project.write("a.md", FILLER)
    command = [sys.executable, "-X", "importtime", "-m", "tell_server", "check", "--no-models"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert "pyromark" in packages
    assert not packages & {"onnx", "onnxruntime", "torch", "huggingface_hub", "pygls", "sklearn", "simplemma"}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_in_the_table_loads(tell, name):
    assert f" {name} " in tell(name, "--help").stdout.splitlines()[0]


def test_version(tell):
    assert tell("--version").stdout == f"tell {version('tell-ls')}\n"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("chek", 'the nearest is "check"'),
        ("check --diff HEAD --staged", "--diff and --staged do not go together"),
        ("check --write-baseline --rule zoo", "--write-baseline and --rule do not go together"),
        ("check --fix -", "--fix needs files"),
        ("check --baseline none.json", "no such baseline"),
        ("explain zoo.oter", 'the nearest is "zoo.otter"'),
        ("rules --pack zo", 'the nearest is "zoo"'),
    ],
)
def test_wrong_usage(project, arguments, complaint):
    result = project.tell(*arguments.split())
    assert result.exit_code == 2 and complaint in result.stderr


def test_rules_gives_weights_and_rates_and_hidden_rules_on_request(project):
    profile = load_profile(project.folder / "profile")
    save_profile(replace(profile, rules={**profile.rules, "zoo.walrus": RuleFit(0, 0.5, 0.5, 0)}))
    listing = [line.split() for line in project.tell("rules").stdout.splitlines()]
    assert [HOPE, "+4.0", "0.001", "0.250"] in [line[:4] for line in listing]
    assert not any("zoo.walrus" in line or "gpt.delve" in line for line in listing)
    rules = json.loads(project.tell("rules", "--all", "--pack", "zoo", "--format", "json").stdout)["rules"]
    assert [(rule["id"], rule["state"], rule["weight"], rule["human_per_1k"]) for rule in rules] == [
        ("zoo.otter", "on", 2, None),
        ("zoo.walrus", "hidden", 0, 0.5),
    ]


def test_rules_says_which_findings_are_never_scored(project):
    assert "add nothing to the total" in project.tell("rules", "--pack", "clarity").stdout
    assert "scored by what is measured" in project.tell("rules", "--pack", "style").stdout


def test_rules_test_names_the_example_that_fails(project):
    assert project.tell("rules", "test", "zoo.yaml").stdout == "zoo: 2 rules, 3 examples, all hold\n"
    project.write("zoo.yaml", ZOO.replace("One walrus.", "One seal."))
    result = project.tell("rules", "test", "zoo.yaml")
    assert result.exit_code == 1 and "zoo.walrus should fire on 'One seal.'" in result.stdout
    assert project.tell("rules", "test", "none.yaml").exit_code == 2


def test_explain_gives_a_rule_in_full(project):
    output = project.tell("explain", "zoo.otter").stdout
    for part in ("fond of otters", "Try a seal", "LLR +2.00", "7.4 to 1", "A sea otter swam.", "→ grey seal"):
        assert part in output
    assert "0.001 times in people's text and 0.250 times in models'" in project.tell("explain", HOPE).stdout
    assert "zoo.otter, zoo.walrus" in project.tell("explain", "pack.zoo").stdout


def test_the_readmes_sample_has_findings(tell):
    result = tell("check", "--no-models", EXAMPLES / "launch-plan.md")
    assert result.exit_code == 0 and "chatbot.offer-more" in result.stdout


def test_the_example_pack_holds(tell):
    result = tell("rules", "test", EXAMPLES / "house-style/house.yaml")
    assert result.exit_code == 0 and "all hold" in result.stdout


def test_the_example_instrument_joins_through_its_entry_point(project, monkeypatch, request):
    package = EXAMPLES / "instrument"
    offered = tomllib.loads((package / "pyproject.toml").read_text())["project"]["entry-points"]
    monkeypatch.syspath_prepend(package)
    monkeypatch.setattr(
        registry, "entry_points", lambda group: [EntryPoint(*item, group) for item in offered[group].items()]
    )
    registry.instruments.cache_clear()
    request.addfinalizer(registry.instruments.cache_clear)
    project.write("a.md", f"{FILLER}\n## Tide tables\n\nTide tables are a guide. We read them.\n")
    assert project.found() == ["a.md:5:1 echoes.heading"]
    assert "echoes" in [row["instrument"] for row in project.documents()[0]["evidence"]]
    assert project.tell("explain", "echoes.heading").exit_code == 0


def test_an_added_instrument_that_fails_abstains_and_the_others_go_on(project, monkeypatch, request):
    project.write(
        "faulty.py",
        "from tell_engine.instruments.contract import Instrument\n"
        "INSTRUMENT = Instrument('faulty', lambda document, context: 1 / 0)\n",
    )
    monkeypatch.syspath_prepend(project.folder)
    monkeypatch.setattr(registry, "entry_points", lambda group: [EntryPoint("f", "faulty:INSTRUMENT", group)])
    registry.instruments.cache_clear()
    request.addfinalizer(registry.instruments.cache_clear)
    project.write("a.md", f"A walrus.\n\n{FILLER}")
    assert project.found() == ["a.md:1:3 zoo.walrus"]
    assert "(faulty): it failed with ZeroDivisionError" in project.check().stdout


def test_explain_says_when_a_rule_is_not_marked(tell):
    assert "As a next step for the whole document" in tell("explain", "claude.tests-pass").stdout
    assert "Shown" not in tell("explain", "chatbot.as-an-ai").stdout
