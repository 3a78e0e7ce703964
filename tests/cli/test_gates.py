"""The gates, the new text that `--fail-on-worse` weighs, and the advice after a gate is reached."""

import json
import re
import shlex
import textwrap
from dataclasses import replace
from datetime import date

import pytest

from cli.project import FILLER, FITTED, HOPE, OTTER, ZOO
from documents.made import word
from tell_engine.profile import Curve, Profile, RuleFit, load_profile
from tell_fit.saving import save_profile

BY_PEOPLE = [
    "Thanks for the patch. Let me know if you'd like me to rebase it.",
    "Would you like me to add a test? If you want, I can also squash it.",
    "The boiler broke on [insert date].\n\nRegards, [Your Name]",
    "Great question! You're absolutely right.",
    "Can I use it at work?\n\nCertainly! The licence allows it.",
    "Sure! Here's the log.",
    "I hope this helps you to find the leak.\n\nHope this helps!",
    "Here's a rough breakdown of the costs.\n\nWord count: 998",
    "I'm an AI and robotics researcher. I don't have real-time data.",
    "As of my last training, my knee still hurt.",
    "I cannot comply with your demand.",
    'It answered "As an AI language model, I cannot say."',
]
ONLY_BY_CHATBOTS = [
    "As an AI language model, I have never been there.",
    "I’m just an AI\r\nlanguage model.",
    "As of my last knowledge update, the line was closed.",
    "My knowledge cutoff is in April.",
    "**Certainly!** Here is the letter.",
    "- That is all. I hope\n  this helps!",
    "Would you like me to elaborate on any of these?",
    "I'm sorry, but I can't assist with that.",
    "It opened in 1932.:contentReference[oaicite:0]",
    "Prices rose \ue200cite\ue202turn0search3\ue201 last year.",
    "It is blue [cite: 12].",
]


@pytest.mark.parametrize("text", BY_PEOPLE + ONLY_BY_CHATBOTS)
def test_only_what_people_do_not_write_is_certain(project, text):
    project.write("a.md", text)
    assert project.check("--fail-on-certain").exit_code == (text in ONLY_BY_CHATBOTS)


@pytest.mark.parametrize("weight", [0.0, 0.5, 9.0])
def test_neither_a_fit_nor_age_changes_what_is_certain(project, weight):
    fits = dict.fromkeys([HOPE, "chatbot.great-question"], RuleFit(weight, 0.1, 0.1, 0.0))
    save_profile(Profile(project.folder / "profile", FITTED, rules=fits))
    project.configure(today=date(2060, 1, 1))
    project.write("a.md", "I hope this helps!")
    project.write("b.md", "Great question! It is six.")
    assert [project.check("--fail-on-certain", name).exit_code for name in ("a.md", "b.md")] == [1, 0]


@pytest.mark.parametrize("name", [HOPE, "chatbot", "packs"])
def test_a_rule_that_is_switched_off_stops_nothing(project, name):
    project.configure(rules=f'"{name}" = "off"')
    project.write("a.md", "I hope this helps!")
    assert project.check("--fail-on-certain").exit_code == 0


PLAIN = (
    "\nNext morning the fog came down before breakfast, and nobody wanted to row ashore for bread. My "
    "brother mended the stove while the kettle stood cold, and by noon we could just see both ends of our "
    "own boat again. So we stayed where we were, played cards, and ate the last of the cheese with a spoon.\n"
)
MACHINE = PLAIN.replace("My brother", "A sea otter and a walrus") + "\nI hope this helps!\n"
STRONG = f"{FILLER}\n{OTTER}\nOne walrus, one yak.\n\nAs an AI language model, I rest.\n"


@pytest.fixture
def base(repository):
    """A third group of rules lets a document reach the top band."""
    farm = ZOO.replace("zoo", "farm").replace("animals", "farm").replace("walrus", "yak")
    repository.write("farm.yaml", farm.replace("sea otter", "hen"))
    settings = repository.folder / "tell.toml"
    settings.write_text(settings.read_text().replace('"zoo.yaml"', '"zoo.yaml", "farm.yaml"'))
    return repository


@pytest.mark.parametrize("mode", [("--diff", "HEAD"), ("--staged",), ("--hook", "a.md")])
@pytest.mark.parametrize(
    ("before", "after", "fails"),
    [
        pytest.param(FILLER, FILLER + MACHINE, True, id="machine text added"),
        pytest.param(FILLER, FILLER + PLAIN, False, id="plain text added"),
        pytest.param(FILLER, FILLER.replace("rock", "walrus"), False, id="one word crosses a band"),
        pytest.param(STRONG, STRONG + PLAIN, False, id="plain text in the top band"),
        pytest.param(STRONG, STRONG.replace(" the ", "\nthe "), False, id="wrapped anew"),
        pytest.param(MACHINE, MACHINE.replace(" the ", " a "), False, id="lightly corrected"),
        pytest.param(STRONG, STRONG + MACHINE, True, id="machine text in the top band"),
        pytest.param(None, FILLER + OTTER, False, id="a new mild file"),
        pytest.param(None, MACHINE, True, id="a new elevated file"),
    ],
)
def test_only_a_change_for_the_worse_fails(base, mode, before, after, fails):
    if before:
        base.write("a.md", before)
    base.commit()
    base.write("a.md", after)
    base.git("add", ".")
    if before == STRONG:
        assert base.documents("a.md")[0]["band"] == "strong"
    result = base.check("--fail-on-worse", *mode)
    assert result.exit_code == fails
    assert ("a.md has new text that is" in result.stdout) == fails


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"a.md": FILLER, "b.md": MACHINE}, id="split"),
        pytest.param({"one/b.md": FILLER, "c.txt": MACHINE}, id="split and moved"),
        pytest.param({"b.html": f"<p>{FILLER}{MACHINE}</p>"}, id="converted"),
        pytest.param({"a.md": FILLER + MACHINE, "out/a.docx": word(MACHINE.replace("\n", " "))}, id="copied"),
    ],
)
def test_text_that_is_only_split_or_converted_is_not_new(repository, files):
    old = repository.write("a.md", FILLER + MACHINE)
    repository.commit()
    old.unlink()
    for name, content in files.items():
        repository.write(name, content)
    assert repository.check("--fail-on-worse", "--diff", "HEAD").exit_code == 0
    repository.git("add", ".")
    assert {each["added"]["words"] for each in repository.documents("--staged", list(files)[-1])} == {0}


def test_an_addition_is_stretched_to_its_bar_and_a_new_page_is_not(repository):
    folder = repository.folder / "profile"
    save_profile(replace(load_profile(folder), added_bars={"text": Curve([60], [1.5])}))
    repository.write("a.md", FILLER)
    repository.commit()
    repository.write("a.md", FILLER + PLAIN + OTTER)
    repository.write("b.md", PLAIN + OTTER)
    addition, page = (each["added"] for each in repository.documents("--diff", "HEAD"))
    assert (addition["band"], page["band"]) == ("elevated", "mild")
    assert addition["total"] == pytest.approx(3 + (page["total"] - 1.5) * 3 / 4.5, abs=1e-4)
    first_line = repository.check("--diff", "HEAD").stdout.splitlines()[0]
    assert f"added {addition['words']} words: elevated" in first_line


def test_new_text_that_is_spread_over_many_files_is_weighed_together(repository):
    for number, sentence in enumerate(MACHINE.split(".")):
        repository.write(f"{number}.md", sentence)
    result = repository.check("--diff", "HEAD", "--fail-on-worse", "--format", "json")
    run = json.loads(result.stdout)
    assert not any(each["added"]["weighed"] for each in run["documents"])
    assert (result.exit_code, run["added"]["words"]) == (1, len(MACHINE.split()))
    assert run["gates_reached"] == [
        f"the new text of 4 files is elevated ({run['added']['total']:+.1f}) taken together"
    ]


def test_wording_that_the_projects_older_text_uses_is_its_own_term(repository):
    text = f"{FILLER}\nThe store is robust and scalable.\n"
    repository.write("tell.toml", "")
    repository.write("a.md", text)
    [term] = repository.found("--diff", "HEAD")
    for older, found in (
        ('Never write "robust and scalable".', [term]),
        ("# Robust and\nscalable", []),
    ):
        repository.write("principles.txt", older)
        repository.git("add", "principles.txt")
        repository.git("commit", "-m", "Principles")
        assert repository.found("--diff", "HEAD") == found
    assert repository.found("--diff", "HEAD", "--rule", term.split()[1]) == [term]


TEXTS = {
    **dict.fromkeys(["a.md", "a.mdx", "a.txt", "a.rst", "a.adoc", "a.org", "a.tex"], f"{FILLER}{MACHINE}"),
    "a.html": f"<p>{FILLER}</p>\n<p>{MACHINE}</p>\n",
    "a.py": textwrap.indent(FILLER + MACHINE, "# "),
    "docstring.py": f'"""\n{FILLER}{MACHINE}"""\n',
    "a [1].docx": word(*(FILLER + MACHINE).split("\n")),
}


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    "gate", ["--fail-on-certain", "--fail-on elevated", "--fail-on-worse --diff HEAD", "--max-findings 0"]
)
def test_following_the_advice_clears_the_gate(repository, name, gate):
    file = repository.write(name, TEXTS[name])
    result = repository.check(*gate.split(), name)
    advice, *closing = re.findall("`(.+?)`", result.stdout.splitlines()[-1])
    assert result.exit_code == 1
    if advice.startswith("tell "):
        repository.tell(*shlex.split(advice)[1:], "--no-models", name)
    elif advice.startswith("exclude"):
        repository.configure(advice)
    else:
        assert ("<!--" in advice) == (file.suffix in (".md", ".txt", ".html"))
        text = file.read_text()
        at = text.rfind("\n", 0, text.index("I hope" if "next-line" in advice else "We left")) + 1
        file.write_text(f"{text[:at]}{advice}\n{text[at:]}\n{''.join(closing)}\n")
    assert repository.check(*gate.split(), name).exit_code == 0


def test_a_baseline_stands_for_the_commit_that_wrote_it(repository):
    repository.configure("fail_on_worse = true")
    repository.write("old.md", STRONG.replace("yak", "walrus"))
    repository.write("a.md", FILLER)
    repository.commit()
    repository.check("--write-baseline")
    repository.commit()
    repository.git("mv", "old.md", "renamed.md")
    assert repository.check().exit_code == 0
    repository.write("a.md", FILLER + MACHINE)
    repository.commit()
    result = repository.check()
    assert result.exit_code == 1 and "a.md has new text" in result.stdout
    repository.check("--write-baseline")
    assert repository.check().exit_code == 0


def test_with_nothing_to_compare_with_the_flag_is_an_error_and_the_setting_a_note(project):
    project.write("a.md", MACHINE)
    project.configure("fail_on_worse = true")
    for flags, status in (((), 0), (("--fail-on-worse",), 2)):
        result = project.check(*flags)
        assert result.exit_code == status and "needs --diff, --staged or a baseline" in result.stderr
