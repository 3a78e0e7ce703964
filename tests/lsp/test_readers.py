"""The judge, Content Credentials and their like come from a worker too, and agree with the command."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np

from lsp.harness import FILLER, TELL, furnish, running
from tell_engine.instruments.rules.rulebook import JUDGE
from tell_engine.text.formats import MARKDOWN
from tell_server.check.checker import Checker
from tell_server.check.pipeline import Answers, Known
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.config.settings import Settings
from tell_server.lsp.features.hover import hover
from tell_server.lsp.positions import ENCODINGS, Text
from tell_server.lsp.snapshot import Snapshot


async def test_a_manifest_is_read_as_the_command_reads_it(tmp_path: Path) -> None:
    (tmp_path / "a.md").write_text(FILLER)
    (tmp_path / "a.md.c2pa").write_bytes(b"not a manifest")
    command = [*TELL, "check", "--no-models", "--format", "json", "a.md"]
    [document] = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)["documents"]
    [reason] = [item["reason"] for item in document["abstentions"] if item["instrument"] == "credentials"]

    async with running(furnish(tmp_path)) as editor:
        buffer = editor.open(FILLER, "a.md")
        await buffer.status(lambda status: not status.provisional)
        page = Path((await editor.execute("tell.arithmetic", buffer.uri))["path"]).read_text()
    assert f"Not weighed (credentials): {reason}" in page.replace("\\", "")


def test_a_word_judged_literal_stays_unmarked_while_its_sentence_is_edited(tmp_path: Path) -> None:
    shutil.copytree(SHIPPED_PROFILE, tmp_path / "profile")
    fit = {"llr": 2, "human": 0.02, "machine": 0.15, "limit": 0}
    file = tmp_path / "profile/judge.json"
    head = {"weights": [9], "bias": 0, "rules": {"metaphor.spine": fit}}
    file.write_text(json.dumps(json.loads(file.read_bytes()) | head))
    checker = Checker(Settings(profile=tmp_path / "profile", rules=(("metaphor", "on"),)))

    def checked(sentence: str, heard: Known, last: Snapshot | None) -> Snapshot:
        text = Text.of(f"{FILLER}\n\n{sentence}", ENCODINGS["utf-16"])
        return Snapshot(text, None, MARKDOWN, checker, heard, last)

    def marked(snapshot: Snapshot) -> bool:
        return any(
            "spine" in snapshot.text.source[f.start : f.end] and not f.scored for f in snapshot.findings
        )

    unread = checked("The spine of the book", {}, None)
    judge, uses = unread.plan.requests[JUDGE].provider, unread.plan.requests[JUDGE].subjects
    heard = {judge: Answers(dict.fromkeys(uses, np.array([-1], np.float32)))}
    snapshot = checked("The spine of the book", heard, unread)
    assert marked(unread)
    assert not marked(snapshot)

    for sentence in ("The spine of the book had", "The spine of the book had split."):
        snapshot = checked(sentence, heard, snapshot)
        assert not marked(snapshot)
    assert marked(checked("Trust is the spine of our plan.", heard, snapshot))

    # Once it is judged figurative, the hover gives the rates of that sense.
    figurative = checked("The spine of the book", {judge: Answers(dict.fromkeys(uses, np.ones(1)))}, None)
    explained = hover(figurative, figurative.text.source.index("spine"), markdown=False).contents.value
    assert "2 by people, 15 by machines" in explained
