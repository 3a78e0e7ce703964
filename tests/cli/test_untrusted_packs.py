"""A repository's packs and allowed terms cannot hang TELL, use up its memory, or make it print a file."""

import json
import subprocess
import sys

import pytest

from cli.project import ZOO
from tell_engine.instruments.rules import rulebook

SLOW = "the ... * ... * ... * @"
PARAGRAPH = "A walrus " + "the a " * 1200 + ". @"


def with_walrus(matcher):
    return ZOO.replace("phrases: [walrus]", matcher)


@pytest.mark.parametrize("phrase", ["* ... * ... * ... * @", SLOW])
@pytest.mark.parametrize("place", ["allow", "phrases", "unless"])
def test_a_phrase_that_would_hang_is_refused_by_name(project, monkeypatch, phrase, place):
    monkeypatch.setattr(rulebook, "PATTERN_SECONDS", 0.05)
    if place == "allow":
        project.configure(f'allow = ["seal", "{phrase}"]')
    else:
        other = "phrases: [walrus]\n    " * (place == "unless")
        project.write("zoo.yaml", with_walrus(f'{other}{place}: ["{phrase}"]'))
    project.write("a.md", PARAGRAPH)
    result = project.check()
    assert result.exit_code == 2
    assert ("term 2 of allow" if place == "allow" else "zoo.walrus") in result.stderr


def test_many_searches_share_one_time_limit(project, monkeypatch):
    monkeypatch.setattr(rulebook, "PATTERN_SECONDS", 0.3)
    # Each search must take longer than its block earns, on a fast machine too.
    monkeypatch.setattr("tell_engine.instruments.rules.pattern_limits._SECONDS_A_CHARACTER", 1e-6)
    project.write("zoo.yaml", with_walrus(f'phrases: ["{SLOW}"]'))
    project.write("a.md", "".join(f"{number} {'the a ' * 20}. @\n\n" for number in range(2000)))
    assert "a phrase of zoo.walrus ran for more than" in project.check().stderr


HUNGRY = {
    "((a{1000}){1000}){1000}": "repeats too much",
    "a{4000000000}": "repeats too much",
    "(?x) ( (a{1 000}) # )\n {1000} ) {1000}": "repeats too much",
    "(?:(?:(?=a{999,}+)b){999,}?){999}": "repeats too much",
    "(?:" * 30 + "a" + "b)+" * 30: "repeats too much",
    "(?R)": "call itself",
    "a*(?0)b": "call itself",
    "(?<x>(?&y))(?<y>|(?&x))": "call itself",
    "(a(?<=(?1)))": "call itself",
    "(?r)a(?R)": "call itself",
    "(" * 900 + ")" * 900: "nested too deeply",
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_pack_that_would_use_up_the_memory_is_refused_by_name(project):
    matchers = {f"pattern: {json.dumps(pattern)}": cause for pattern, cause in HUNGRY.items()}
    matchers[f"phrases: ['{'(a|b)' * 13}{'c' * 500_000}']"] = "too many choices"
    names = [project.write(f"{n}.yaml", with_walrus(matcher)).name for n, matcher in enumerate(matchers)]
    capped = (
        "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30));"
        "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'; from tell_server.cli import main; main()"
    )
    command = [sys.executable, "-c", capped, "rules", "test", *names]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 2
    for line, name, cause in zip(result.stderr.splitlines(), names, matchers.values(), strict=True):
        assert f"{name}:19: zoo.walrus: " in line and cause in line


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        (r"\((?:[^()]|(?R))*\)", "(a (b) c)"),
        (r"(?<n>\d{4})-(?&n)", "1914-1918"),
        (r"(?:[a-f]{4}){2}", "deadbeef"),
    ],
)
def test_ordinary_repeats_and_recursion_still_work(project, pattern, text):
    project.write("zoo.yaml", with_walrus(f"pattern: {json.dumps(pattern)}"))
    project.write("a.md", f"It was {text} then.")
    assert [finding["text"] for finding in project.documents()[0]["findings"]] == [text]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("TOKEN=hunter2\nKEY=hunter2\n", ":1: not a pack"),
        ("- hunter2\n", ":1: not a pack"),
        ("token: hunter2\n", ':1: at the top level: "format" is a required property'),
        ("a: 1\nb: !hunter2 c\n", ":2:4: not valid YAML: could not determine a constructor for the tag"),
        ("a: !hunter2!x c\n", ":1:4: not valid YAML: found undefined tag handle"),
        ("a: !!python/name:hunter2.x c\n", ":1:4: not valid YAML"),
        ("a: !!int hunter2\n", ": not valid YAML: a date, number or tagged value"),
        ("a: !!bool hunter2\n", ": not valid YAML: a date, number or tagged value"),
        ("a: *hunter2\n", ":1: YAML aliases are not allowed"),
        ("a: [hunter2\n", ":2:1: not valid YAML: did not find expected ',' or ']'"),
        ("a: hunter2\x01\n", ": not valid YAML: it holds a control character"),
        ("[" * 50 + "hunter2" + "]" * 50, ":1: nested too deeply"),
        (ZOO + "hunter2: 1\n", ":24: at the top level: the key on this line is not"),
        (
            ZOO.replace("weight: 4", "weight: hunter2"),
            ':18: at rules/1/weight: the value is not of type "number"',
        ),
        (ZOO.replace("sea otter: grey seal", "hunter2: 1"), ":15: at rules/0/replace: the value is not"),
        (ZOO.replace("name: zoo", "name: hunter2!"), ":2: at name: the value does not match"),
        (ZOO.replace("2024-01-01", "'2024-13-01'"), ":6: at measured: there is no such date"),
        (with_walrus("phrases: ['(hunter2']"), ":19: zoo.walrus: the brackets of a phrase"),
        (with_walrus("pattern: '(?&hunter2)'"), ":19: zoo.walrus: bad pattern"),
        (with_walrus("structure: hunter2"), ":19: zoo.walrus: the structures are"),
    ],
    ids=lambda value: value[-24:],
)
def test_an_error_says_where_and_what_without_quoting_the_file(project, content, said):
    project.write("../.env", content)
    project.write("tell.toml", 'profile = "profile"\npacks = ["../.env"]\n')
    project.write("a.md", "Some text.")
    assert f".env{said}" in project.check().stderr
    for form in ("text", "json", "sarif", "github"):
        result = project.check("--format", form)
        assert result.exit_code == 2 and "hunter2" not in result.stdout + result.stderr
