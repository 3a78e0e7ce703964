"""Model scores come behind the fast findings, from a worker that may fail. The pair is tiny, and real."""

import json
import shutil
import socket
import subprocess
from collections.abc import AsyncIterator
from pathlib import Path

import numpy as np
import psutil
import pytest
import pytest_asyncio
from lsprotocol import types

from editors import hub
from lsp.harness import FILLER, TELL, Buffer, Editor, furnish, gone, running, until
from models.tiny import PROSE, save_adapter, save_pair
from tell_engine.instruments.predictability import STATISTICS
from tell_engine.instruments.probe import Probe
from tell_engine.notes import Chooser, Notes
from tell_engine.notes.inputs import ODDS, PLACE, WordOdds
from tell_engine.reference import NOTES
from tell_engine.text.prose import sentences_of
from tell_fit.notes import save_notes
from tell_fit.saving import save_probes
from tell_server.config.profiles import SHIPPED_PROFILE

pytestmark = pytest.mark.asyncio(loop_scope="module")

DRAFT = f"A zebra.\n\n{FILLER}\n\n{PROSE[0]}\n\n{PROSE[2]}\n"
CLOSING = [text[sentences_of(text)[-1][0] :] for text in (FILLER, PROSE[0], PROSE[2])]
NO_JUDGE = 'rules = {judge = "off"}'
"""It has a worker and a download of its own."""


def with_models(root: Path) -> Path:
    pair = save_pair(root / "pair").resolve()
    calibrate(root, str(pair), pair / "observer")
    return furnish(root, 'pair = "pair"\nprofile = "profile"\nrules = {judge = "off", note = "on"}')


def calibrate(root: Path, pair: str, observer: Path) -> None:
    """In this profile every sentence is shaded, and the one that closes a paragraph has a note."""
    shutil.copytree(SHIPPED_PROFILE, root / "profile")
    profile = json.loads((root / "profile/profile.json").read_text())
    zero, one, far = ({"x": [0], "y": [level]} for level in (0, 1, 1e9))
    for key in (f"{pair}/int8 {reading.name}" for reading in STATISTICS):
        profile["features"][key] = {"llr": one, "low": zero, "high": far, "outlier": far}
        profile["scales"][key] = {"slope": one, "offset": zero}
    profile["confidences"][f"{pair}/int8"] = {}
    profile["features"][f"{pair}/int8 probe"] = profile["features"][key]
    profile["scales"] |= {
        f"{pair}/int8 {name}": {"slope": zero, "offset": one} for name in ("probe", "probe.paragraph")
    }
    save_adapter(root / "profile/adapter.npz", observer)
    save_probes({f"{pair}/int8": Probe(np.eye(11)[0], 0)}, root / "profile")
    weights, halves = np.zeros((2 * ODDS + len(PLACE) + 1, ODDS)), np.full(len(NOTES), 0.5)
    weights[-1, 0], weights[ODDS + PLACE.index("closes its paragraph"), 1 + NOTES.index("flourish")] = 5, 10
    words, silent = WordOdds({"a": 0}, np.zeros((1, ODDS))), Chooser(weights[ODDS:], halves * 2)
    save_notes(Notes(words, silent, Chooser(weights, halves)), root / "profile")
    (root / "profile/profile.json").write_text(json.dumps(profile))


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def editor(tmp_path_factory: pytest.TempPathFactory) -> AsyncIterator[Editor]:
    root = with_models(tmp_path_factory.mktemp("workspace"))
    # The worker starts in this folder, and must import nothing from it.
    (root / "onnxruntime.py").write_text("raise SystemExit")
    async with running(root, {}) as started:
        yield started


async def scored(buffer: Buffer) -> list[types.Diagnostic]:
    await buffer.status(lambda status: not status.provisional and not status.modelFailure)
    return await buffer.diagnostics()


async def test_scores_come_behind_the_fast_findings_and_equal_the_commands(editor: Editor) -> None:
    buffer = editor.open(DRAFT, "same.md")
    found = await scored(buffer)
    assert buffer.underlined(buffer.published[0].diagnostics, "note") == []
    assert buffer.underlined(found, "note") == CLOSING
    assert all(buffer.underlined(params.diagnostics) == ["zebra"] for params in buffer.published)
    assert editor.heard[types.WORKSPACE_CODE_LENS_REFRESH]
    stages = [step.message for bar in editor.client.progress_reports.values() for step in bar]
    assert any(stage and stage.startswith("scoring paragraphs") for stage in stages)
    await until(lambda: all(bar[-1].kind == "end" for bar in editor.client.progress_reports.values()))

    (editor.root / "same.md").write_text(DRAFT)
    command, env = [*TELL, "check", "--format", "json", "same.md"], editor.process.environ()
    output = subprocess.run(command, cwd=editor.root, env=env, capture_output=True).stdout
    [document] = json.loads(output)["documents"]
    marked = [(d.code, *buffer.span(d.range)) for d in found if not d.message.startswith("Next step")]
    assert marked == [(each["rule"], each["start"], each["end"]) for each in document["findings"]]
    assert [d.code for d in found[len(marked) :]] == [step["rule"] for step in document["steps"]]
    assert (await buffer.status()).total == pytest.approx(document["total"], abs=1e-5)
    figures, explained = document["paragraphs"][2], await buffer.hover("bees")
    assert f"Perplexity {figures['perplexity']:.1f}:" in explained
    assert f"Binoculars {figures['binoculars']:.2f}:" in explained


async def test_an_edited_paragraph_keeps_its_underline_while_it_is_read_again(editor: Editor) -> None:
    buffer = editor.open(DRAFT)
    await scored(buffer)
    since = len(buffer.published)
    for old, new in (("saucepan", "hat"), ("brother", "little sister")):
        buffer.replace(old, new)
        await buffer.diagnostics()
    found = await scored(buffer)
    assert all(len(buffer.underlined(p.diagnostics, "note")) == 3 for p in buffer.published[since:])
    assert found == await scored(editor.open(buffer.text))

    # A different paragraph in the same place inherits nothing.
    buffer.replace(PROSE[2], PROSE[0].replace("aunt", "uncle"))
    await buffer.diagnostics()
    first = next(params for params in buffer.published if params.version == buffer.version)
    assert len(buffer.underlined(first.diagnostics, "note")) == 2


async def test_the_heat_map_and_hints_fill_in_when_they_are_switched_on(editor: Editor) -> None:
    buffer, client = editor.open(DRAFT, "layers.md"), editor.client
    await scored(buffer)
    client.set_configuration({"heat_map": True, "inlay_hints": True}, section="tell", scope_uri=buffer.uri)
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))
    await until(lambda: editor.heard[types.WORKSPACE_SEMANTIC_TOKENS_REFRESH])
    await until(lambda: editor.heard[types.WORKSPACE_INLAY_HINT_REFRESH])

    tokens = await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(buffer.id))
    assert sum(tokens.data[2::5]) == sum(
        end - start for text in DRAFT.strip().split("\n\n")[1:] for start, end in sentences_of(text)
    )
    hints = await client.text_document_inlay_hint_async(
        types.InlayHintParams(buffer.id, buffer.range(0, len(DRAFT)))
    )
    assert ["Binoculars" in hint.tooltip for hint in hints] == [False, True, True, True]


async def test_a_dead_worker_and_a_corrupt_cache_are_survived_and_told_once(editor: Editor) -> None:
    buffer = editor.open(DRAFT)
    await scored(buffer)
    for old, new in (("saucepan", "zebra"), ("oars", "yak")):
        [worker] = editor.process.children()
        assert worker.nice() > editor.process.nice() or editor.process.nice() == 19
        worker.kill()
        [cache] = (editor.root / ".cache").glob("pairs/*/scores.sqlite")
        cache.write_bytes(b"not a database" * 100)
        buffer.replace(old, new)
        assert new in buffer.underlined(await buffer.diagnostics())
        await until(lambda worker=worker: set(editor.process.children()) - {worker})
        assert len(buffer.underlined(await scored(buffer), "note")) >= 2
    stopped, damaged = editor.messages
    assert "the process for the models stopped unexpectedly" in stopped
    assert "the cache of model scores was damaged" in damaged


async def test_turning_the_models_off_ends_the_worker(editor: Editor) -> None:
    buffer = editor.open(DRAFT.replace("bees", "hens"))
    await scored(buffer)
    [worker] = editor.process.children()
    editor.client.workspace_did_change_configuration(
        types.DidChangeConfigurationParams({"tell": {"models": "off"}})
    )
    await buffer.comes_to_underline([], "note")
    await until(lambda: gone(worker))


async def test_without_a_network_the_fast_findings_go_on(tmp_path: Path) -> None:
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        env = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "HF_HOME": str(tmp_path / "hub")}
        async with running(furnish(tmp_path, NO_JUDGE), {}, env=env | {"NO_PROXY": "127.0.0.1"}) as editor:
            buffer = editor.open(DRAFT)
            assert not (await buffer.status(lambda status: status.modelFailure)).provisional
            buffer.replace("saucepan", "yak")
            assert buffer.underlined(await buffer.diagnostics()) == ["zebra", "yak"]

            [second_try] = await until(editor.process.children)
            await until(lambda: gone(second_try))
            notice, told = editor.messages
            assert "(about 540 MB)" in notice[:55] and 'set `models` to "off"' in notice
            assert "checking without the models" in told


async def test_an_editor_that_asks_first_gets_no_download_until_it_says_so(tmp_path: Path) -> None:
    (mode := tmp_path / ".hub").write_text("fast")
    root, asks = furnish(tmp_path / "drafts", NO_JUDGE), {"tellStatus": True, "tellAsksToDownload": True}
    with hub.serving(tmp_path, mode) as env:
        async with running(
            root, {"pair": hub.PAIR}, other_capabilities={"experimental": asks}, env=env
        ) as editor:
            buffer = editor.open(DRAFT, root / "draft.md")
            assert (await buffer.status(lambda status: status.download)).download == "size not known yet"
            (root / "draft.md").write_text(DRAFT)
            report = Path((await editor.execute("tell.report"))["path"]).read_text(encoding="utf-8")
            assert "checking without the models: they need a download" in report
            assert not (root / ".cache/downloads").exists()

            await editor.execute("tell.download")
            await scored(buffer)
            assert "Perplexity" in await buffer.hover("bees")
            assert ((await buffer.status()).download, editor.messages) == (None, [])


async def test_a_killed_server_leaves_no_worker(tmp_path: Path) -> None:
    async with running(with_models(tmp_path), {}) as editor:
        editor.open(DRAFT)
        workers: list[psutil.Process] = await until(editor.process.children)
        editor.process.kill()
        await until(lambda: all(map(gone, workers)) and editor.client._server.returncode is not None)
