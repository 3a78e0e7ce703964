"""The summary of a change, and the GitHub Action that writes it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pyromark
import pytest
import yaml

from cli.project import FILLER, ZOO

ACTION = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_bytes())
ADDED = (
    "\nNext morning the fog came down before breakfast, and nobody wanted to row ashore for bread. A sea "
    "otter and a walrus mended the stove while the kettle stood cold, and by noon we could just see both "
    "ends of our own boat again. So we stayed where we were and played cards.\n\nI hope this helps!\n"
)
SUMMARY = """\
<!-- tell-ignore-file -->
## TELL

TELL checked 2 files for text that reads like a model's. In all, this change **added 57 words: elevated \
+5.43**. 1 file stands out.

| file | whole file | findings | new text |
| --- | --- | --- | --- |
| a.md | elevated +5.43 | 3 findings | added 57 words: elevated +5.43 |

### To fix first

1. **a.md:5** "I hope this helps" is the usual sign-off of a chatbot's answer. Delete the sentence. \
(chatbot.hope-this-helps)
2. **a.md:3** “walrus”: A walrus. Leave it out. (zoo.walrus)
3. **a.md:3** “sea otter”: An otter — again. Try a seal. Try “grey seal”. (zoo.otter)

### A gate was reached

- a.md has new text that is elevated (+5.4) by itself

To keep new text in a .md file, put "\\<!-- tell-off --\\>" above it and "\\<!-- tell-on --\\>" below it.

This is evidence, never a verdict. The false-positive rate has not been measured for this profile. The \
language models did not run.
"""


@pytest.fixture
def change(repository):
    repository.write("a.md", FILLER)
    repository.write("b.md", FILLER)
    repository.commit()
    repository.write("a.md", FILLER + ADDED)
    repository.write("b.md", FILLER.replace("six", "five"))
    return repository


def test_the_summary_gives_the_files_that_stand_out_and_what_to_fix_first(change):
    result = change.check("--diff", "HEAD", "--fail-on-worse", "--format", "markdown")
    assert (result.exit_code, result.stdout) == (1, SUMMARY)


def test_under_pre_commit_the_fast_hook_speaks_only_of_new_text_that_stands_out(change, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT", "1")
    change.write("a.md", FILLER + ADDED.replace("I hope this helps!", "Great question!"))
    change.git("add", ".")
    quiet, loud = (change.check("--hook", name) for name in ("b.md", "a.md"))
    assert (quiet.exit_code, quiet.stdout, loud.exit_code) == (0, "", 0)
    assert "added 55 words: elevated" in loud.stdout.splitlines()[0]


def test_no_name_or_text_becomes_markup_or_a_mention(change):
    bait = "@team #12 GH-3 <img src=x> ![a](b) https://a.example www.a.example a@b.example `x` | **y**"
    change.write("zoo.yaml", ZOO.replace("Leave it out.", f"'{bait}'"))
    change.write("@team [a](b) #1.md", f"{FILLER[::-1]}\n{ADDED}")
    summary = change.check("--diff", "HEAD", "--format", "markdown").stdout
    page = pyromark.html(summary, options=pyromark.Options.ENABLE_TABLES)
    tags = "h2 h3 p ol li strong table thead tbody tr th td".split()
    assert set(re.findall(r"<(\w+)", page)) <= set(tags) and "**y**" in page
    assert not re.search(r"@\w|#\d|GH-\d|https://|www\.", summary)


@pytest.mark.skipif(not shutil.which("bash"), reason="the Action's steps are written for bash")
@pytest.mark.parametrize(("args", "status"), [("", 0), ("--fail-on-worse\na.md", 1)])
def test_the_action_annotates_the_change_and_writes_the_summary(change, tmp_path, args, status):
    step = next(step for step in ACTION["runs"]["steps"] if step.get("id") == "check")
    given = {"TELL": shutil.which("tell", path=Path(sys.executable).parent), "ARGS": args, "MODELS": "false"}
    given |= {"BASE": "main", "TELL_CACHE_DIR": tmp_path / "cache"}
    runner = {name: tmp_path / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    assert given.keys() == step["env"].keys()
    environment = {**os.environ, **given, **runner, "RUNNER_TEMP": tmp_path}
    result = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", step["run"]], env=environment, capture_output=True
    )
    assert result.returncode == status and b"::warning file=a.md,title=TELL%3A new text::" in result.stdout
    summary = Path(runner["GITHUB_OUTPUT"].read_text().strip().removeprefix("summary=")).read_bytes()
    assert summary == runner["GITHUB_STEP_SUMMARY"].read_bytes() and b"| a.md |" in summary
