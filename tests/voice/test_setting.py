"""With the `voice` setting, drift is shown everywhere and the writer's habits pass."""

import json
import subprocess
import sys
from datetime import date

import pytest

from lsp.harness import running
from tell_engine.profile import Curve, FeatureFit, Profile, RuleFit, Scale
from tell_fit.saving import save_profile
from voice.drafts import ALIKE, SEMICOLONS, UNALIKE, checked, documents

DELVE = "I won't delve into it.\n\n"
HABITUAL = DELVE + f"{ALIKE}\n" * 3


@pytest.fixture
def use_voice(home, tell):
    """Under weights of our own, by which "delve" and more than five dashes in 1,000 words are tells."""
    zero, one, five = (Curve([0], [level]) for level in (0, 1, 5))
    fit = FeatureFit(llr=Curve([0, 10], [-1, 1]), low=zero, high=five, outlier=five)
    save_profile(
        Profile(
            home / "weights",
            date(2026, 1, 1),
            rules={"gpt.delve": RuleFit(2, 0.01, 0.1, 0)},
            features={"style.dashes": fit},
            scales={"stylometry": Scale(one, zero)},
        )
    )
    (home / "tell.toml").write_text(settings := 'profile = "weights"\nrules = {style = "on"}\n')

    def learn_and_set():
        (home / "tell.toml").write_text('voice = "me.json"\n' + settings)
        assert tell("voice", "learn", "mine", "-o", "me.json").exit_code == 0

    return learn_and_set


def rules(document):
    return {finding["rule"] for finding in document["findings"]}


def test_the_writers_habits_pass(tell, use_voice):
    before = checked(tell, HABITUAL)
    use_voice()
    after = checked(tell, HABITUAL)
    assert rules(before) - rules(after) >= {"gpt.delve", "style.dashes"}
    assert after["total"] < before["total"]


def test_far_more_of_a_habit_is_still_flagged(tell, use_voice):
    use_voice()
    overdone = DELVE * 9 + f"{ALIKE}\n".replace(". ", " — ").replace(", ", " — ") * 3
    assert rules(checked(tell, overdone)) >= {"gpt.delve", "style.dashes"}


def test_drift_is_shown_and_adds_nothing(home, tell):
    text = f"{SEMICOLONS}\n<!-- tell-ignore-next-line voice -->\n{UNALIKE}"
    (home / "tell.toml").write_text('voice = "voice.json"\n')
    document = checked(tell, text)
    [drift] = [finding for finding in document["findings"] if finding["rule"] == "voice.drift"]
    [row] = [row for row in document["evidence"] if row["instrument"] == "voice"]
    assert (drift["text"], drift["scored"], row["contribution"]) == (SEMICOLONS.strip(), False, 0)
    assert "This text uses semicolons" in drift["message"]
    assert row["value"] == documents(tell, "voice", "check", "draft.md")[0]["voice"]["distance"]
    assert row["value"] == documents(tell, "report", "--no-models", "draft.md")[0]["voice"]["distance"]


def test_a_missing_voice_is_reported_and_the_text_is_still_checked(home, tell):
    (home / "tell.toml").write_text('voice = "gone.json"\n')
    result = tell("check", "--no-models", "mine/dog.md")
    assert result.exit_code == 2
    assert "gone.json" in result.stderr and "dog.md" in result.stdout


def test_the_vocabulary_audit_uses_the_writers_rates(home, tell):
    def people_use(word):
        audit = json.loads(tell("vocab", "mine", "--word", word, "--format", "json").stdout)
        return audit["vocabulary"][0]["reference_per_1k"], audit["vocabulary"][0]["per_1k"]

    reference, rate = people_use("hen")
    assert reference < rate / 10
    (home / "tell.toml").write_text('voice = "voice.json"\n')
    assert people_use("hen") == pytest.approx((rate, rate), abs=0.01)


async def test_the_editor_shows_drift_and_follows_a_new_voice(home, tell):
    (home / "tell.toml").write_text('voice = "voice.json"\nmodels = "off"\n')
    async with running(home) as editor:
        buffer = editor.open(f"{ALIKE}\n{SEMICOLONS}", home / "draft.md")
        [drift] = [each for each in await buffer.diagnostics() if each.code == "voice.drift"]
        assert drift.range.start.line == 2

        for path in (home / "mine").iterdir():
            path.write_text(path.read_text(encoding="utf-8").replace(". ", "; "), encoding="utf-8")
        tell("voice", "learn", "mine")
        buffer.replace("shop", "pub")
        assert not any("This text uses semicolons" in each.message for each in await buffer.diagnostics())


def test_nothing_of_it_is_loaded_without_a_voice(home):
    script = (
        "import atexit, sys; from tell_server.cli import main; "
        "atexit.register(lambda: print([name for name in sys.modules if 'tell_engine.voice' in name])); "
        "main(['check', '--no-models', '-v', 'mine/dog.md'])"
    )
    output = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], capture_output=True, check=True
    ).stdout
    assert output.splitlines()[-1] == b"[]"
    assert b"voice" not in output
