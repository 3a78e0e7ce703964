"""The real `tell mcp`, driven by the SDK's own client."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from cli.process import COMMAND
from cli.project import FILLER, OTTER, ZOO
from documents import made
from models.tiny import save_pair
from tell_engine.errors import how_to_install
from tell_server.mcp.tools import MOST_JSON_BYTES

SAMPLE = Path(__file__).parents[2] / "examples" / "launch-plan.md"


def server(*arguments, mode="auto", **environment):
    command, *start = COMMAND
    arguments = [*start, "mcp", *map(str, arguments)]
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    return Client(StdioServerParameters(command=command, args=arguments, env=environment), mode=mode)


def text_of(result):
    return "\n".join(part.text for part in result.content)


async def answer(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, text_of(result)
    return result.content[0].text


async def error(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, text_of(result)
    return text_of(result)


def findings(documents):
    """All that the two kinds of JSON should share."""
    return [
        (
            (document["path"], document["total"], document["band"], document["passages"]),
            [{k: v for k, v in found.items() if "occurrence" not in k} for found in document["findings"]],
        )
        for document in documents
    ]


def contents(folder):
    return {
        path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")
    }


async def test_it_finds_what_tell_check_finds_and_writes_nothing(project):
    project.write("shipped/tell.toml", 'allow = ["pivotal"]')
    sample = project.write("shipped/plan.md", SAMPLE.read_bytes())
    project.write("a.md", "\ufeff" + (FILLER + OTTER).replace("\n", "\r\n"))
    project.write("b.docx", made.word(FILLER, OTTER))
    project.write("old.md", "One walrus.\n")
    project.check("--write-baseline", "old.md")
    before = contents(project.folder)
    async with server("--no-models") as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(tools) == ["check_text", "check_files", "explain_rule", "audit_vocabulary"]
        assert all(tool.annotations.read_only_hint for tool in tools.values())
        assert tools["check_text"].input_schema["required"] == ["text"]

        served = json.loads(await answer(client, "check_files", paths=["."], format="json"))
        assert findings(served["documents"]) == findings(project.documents())
        counts = {document["path"]: len(document["findings"]) for document in served["documents"]}
        assert counts.pop("shipped/plan.md") > 10
        assert counts == {"a.md": 1, "b.docx": 1, "old.md": 0}

        brief = project.check("--format", "brief", "shipped/plan.md").stdout.rstrip()
        text = sample.read_text(encoding="utf-8")
        assert await answer(client, "check_files", paths=[str(sample)]) == brief
        assert await answer(client, "check_text", text=text, name="shipped/plan.md") == brief
        piped = project.check("--format", "brief", "-", input=OTTER).stdout.rstrip()
        assert await answer(client, "check_text", text=OTTER) == piped
        assert await answer(client, "check_text", text=FILLER) == "TELL found nothing to change in the text."
        assert contents(project.folder) == before

        project.configure(rules='"zoo.otter" = "off"')
        assert (
            await answer(client, "check_files", paths=["a.md"]) == 'TELL found nothing to change in "a.md".'
        )


async def test_a_bad_call_is_a_tool_error_that_names_the_cause(project):
    project.write("a.md", OTTER)
    project.write("binary.md", b"\0\1")
    project.write("empty/a.png", "")
    project.write("broken/tell.toml", "modles = 1")
    project.configure('exclude = ["secret.md"]')
    calls = [
        ("check_files", {"paths": ["gone.md"]}, "gone.md: No such file"),
        ("check_files", {"paths": ["-"]}, "/-: No such file"),
        ("check_files", {"paths": ["binary.md"]}, "binary.md: a binary file"),
        ("check_files", {"paths": ["empty"]}, "no documents to check"),
        ("check_files", {"paths": ["a\0.md"]}, "null character"),
        ("check_files", {"paths": ["a" * 5000]}, "too long"),
        ("check_files", {"paths": []}, "at least 1 item"),
        ("check_files", {"paths": [3]}, "valid string"),
        ("check_files", {"path": "a.md"}, 'unknown argument "path"; the nearest is "paths"'),
        ("check_files", {"paths": ["a.md"], "format": "xml"}, "'brief' or 'json'"),
        ("check_text", {}, "text\n  Field required"),
        ("check_text", {"text": OTTER, "name": "secret.md"}, "excluded by the settings"),
        ("check_text", {"text": OTTER, "name": "broken/a.md"}, 'tell.toml:1: unknown key "modles"'),
        ("check_text", {"text": "a" * 10_000_001}, "larger than the limit"),
        ("explain_rule", {"rule": "otter"}, 'the nearest is "zoo.otter"'),
        ("audit_vocabulary", {"paths": ["gone"]}, "gone: No such file"),
        ("audit_vocabulary", {"paths": ["."], "word": "of"}, "one content word"),
    ]
    # Many clients still use the protocol's older handshake.
    async with server("--no-models", mode="legacy") as client:
        for tool, arguments, cause in calls:
            assert cause in await error(client, tool, **arguments)
        partly = await error(client, "check_files", paths=["gone.md", "a.md"])
        assert partly.index("gone.md") < partly.index("[zoo.otter]")


async def test_nothing_outside_the_folder_is_read(project, tmp_path):
    outside = tmp_path / "project-other"
    shutil.copytree(project.folder / "profile", outside / "profile")
    (outside / "a.md").write_text("SECRET. " + OTTER)
    (outside / "pack.yaml").write_text(ZOO.replace("zoo", "pets").replace("Try a seal", "SECRET"))
    (outside / "tell.toml").write_text("SECRET = 1")
    (outside / "a.json").write_text("{}")
    links = {"link.md": "a.md", "linked": ".", "own/tell.toml": "tell.toml", "signed/a.md.c2pa": "a.md"}
    links |= {"model/pair/observer/model.safetensors": "a.md", "fit/profile/profile.json": "a.json"}
    for link, target in links.items():
        (project.folder / link).parent.mkdir(parents=True, exist_ok=True)
        (project.folder / link).symlink_to(outside / target)
    settings = {
        "pack": 'packs = ["../../project-other/pack.yaml"]',
        "weights": f'profile = "{outside}/profile"',
        "fit": 'profile = "profile"',
        "voice": 'voice = "../linked/a.json"',
        "baseline": 'baseline = "../linked/a.json"',
        "pair": 'pair = "../linked"',
        "model": 'pair = "pair"',
    }
    for folder, line in settings.items():
        project.write(f"{folder}/tell.toml", line)
    named = [project.write(f"{folder}/a.md", OTTER) for folder in (*settings, "own", "signed")]
    named += [
        "../project-other/a.md",
        "../gone.md",
        outside / "a.md",
        "link.md",
        "linked",
        "linked/../x",
        "..",
    ]
    project.write("docs/a.md", OTTER)
    (project.folder / "docs" / "out.md").symlink_to(outside / "a.md")
    (project.folder / "in.md").symlink_to("docs/a.md")
    async with server(TELL_CACHE_DIR=tmp_path / "cache") as client:
        for path in named:
            message = await error(client, "check_files", paths=[str(path)])
            assert "leads outside the server's folder" in message, path
            assert "SECRET" not in message
        assert "leads outside" in await error(client, "check_text", text=OTTER, name="../a.md")
        assert "leads outside" in await error(client, "audit_vocabulary", paths=["linked"])
        inside = await answer(client, "check_files", paths=["docs", "docs/../in.md"], format="json")
        assert [document["path"] for document in json.loads(inside)["documents"]] == ["docs/a.md", "in.md"]


async def test_settings_above_the_folder_apply_and_files_that_they_name_there_are_refused(project):
    project.write("docs/a.md", "I hope this helps! We delve into the logs.\n")
    async with server("docs", "--no-models") as client:
        assert "leads outside the server's folder" in await error(client, "check_files", paths=["a.md"])
        project.write("tell.toml", '[rules]\nchatbot = "off"')
        brief = await answer(client, "check_files", paths=["a.md"])
        assert "[gpt.delve]" in brief
        assert "chatbot" not in brief


async def test_the_top_of_the_disk_is_not_served(project):
    path = project.write("a.md", OTTER)
    async with server(path.anchor, "--no-models") as client:
        assert "`tell mcp FOLDER`" in await error(client, "check_files", paths=[str(path)])


async def test_models_stay_loaded_are_tried_again_and_are_never_downloaded(project, tmp_path, monkeypatch):
    monkeypatch.setenv("TELL_CACHE_DIR", str(cache := tmp_path / "cache"))
    project.write("a.md", FILLER + OTTER)
    project.write("b.md", FILLER.replace("six", "seven"))
    async with server() as client:
        result = await client.call_tool("check_files", {"paths": ["a.md"]})
        assert not result.is_error
        assert "is not downloaded: `tell models fetch` gets it" in result.content[1].text
        assert not list(cache.glob("downloads/*"))

        project.write("tell.toml", 'pair = "tiny"')
        (project.folder / "tiny").mkdir()
        assert "checking without the models" in await error(client, "check_files", paths=["a.md"])
        save_pair(project.folder / "tiny")
        served = json.loads(await answer(client, "check_files", paths=["a.md"], format="json"))["documents"]
        checked = json.loads(project.tell("check", "--format", "json", "a.md").stdout)["documents"]
        assert checked[0]["sampled"]
        assert findings(served) == findings(checked)

        # Only models that are still in memory can read a new text without these files.
        for file in [*project.folder.glob("tiny/*/*"), *cache.glob("pairs/*/*.graphs/*")]:
            file.unlink()
        assert len((await client.call_tool("check_files", {"paths": ["b.md"]})).content) == 1


async def test_it_answers_during_a_long_check_and_stops_one_that_is_cancelled(project, tmp_path):
    project.configure('models = "off"')
    for number in range(2000):
        project.write(f"many/{number}.md", f"Day {number}. {FILLER * 10}")
    # A check that reached this file would leave its models in the cache.
    project.write("last/a.md", FILLER)
    project.write("last/tell.toml", 'pair = "tiny"')
    save_pair(project.folder / "last" / "tiny")
    steps, started = [], asyncio.Event()

    async def progress(step, total, message):
        steps.append(message)
        started.set()

    async with server(TELL_CACHE_DIR=tmp_path / "cache") as client:
        long = asyncio.create_task(
            client.call_tool("check_files", {"paths": ["many", "last"]}, None, progress)
        )
        await started.wait()
        assert "Try a seal." in await answer(client, "explain_rule", rule="zoo.otter")
        assert not long.done()
        long.cancel()
        assert "[zoo.otter]" in await answer(client, "check_text", text=OTTER)
    assert steps[0] == "checking: 0 of 2001"
    assert not (tmp_path / "cache" / "pairs").exists()


async def test_results_are_small_and_say_what_they_leave_out(project):
    for number in range(120):
        project.write(f"docs/{number}.md", OTTER * (1 + number % 7) + "One walrus.\n")
    async with server("--no-models") as client:
        brief = await answer(client, "check_files", paths=["docs"])
        served = await answer(client, "check_files", paths=["docs"], format="json")
        problems = await error(client, "check_files", paths=[f"{number}.md" for number in range(500)])
    assert len(brief.encode()) < 16_000
    assert f"Left out to keep this short: {120 - brief.count('TELL found 2 things')} files" in brief
    assert len(served) < MOST_JSON_BYTES
    documents, left_out = map(json.loads(served).get, ("documents", "left_out_for_size"))
    assert len(documents) + left_out["documents"] == 120
    found = sum(len(document["findings"]) for document in documents)
    assert found + left_out["findings"] == len(project.found("docs"))
    assert problems.splitlines()[10:] == ["490 more problems left out."]


async def test_a_rule_is_explained_and_the_audit_agrees_with_tell_vocab(project):
    repeated = "Before you start, read the whole of this page and confirm that the tide table is current."
    for number in range(4):
        project.write(f"docs/{number}.md", f"{repeated}\n\nThe rocks of day {number} were <near> us.\n")
    audit = json.loads(project.tell("vocab", "--no-models", "--format", "json", "docs").stdout)
    async with server("--no-models") as client:
        rule = await answer(client, "explain_rule", rule="zoo.otter")
        assert "zoo.otter, zoo.walrus" in await answer(client, "explain_rule", rule="zoo")
        served = await answer(client, "audit_vocabulary", paths=["docs"])
        uses = await answer(client, "audit_vocabulary", paths=["docs"], word="rocks")
    assert rule.splitlines() == [
        "zoo.otter: An otter — again.",
        "Why: Models are fond of otters.",
        "Advice: Try a seal.",
        'It marks: "A sea otter swam."',
        'It does not mark: "An otter swam."',
    ]
    phrase = audit["repeated"][0]["phrase"]
    assert f'> "{phrase}" is used 4 times in 4 files, first in "docs/0.md" line 1' in served
    assert (
        uses.splitlines()
        == project.tell("vocab", "--no-models", "--word", "rocks", "docs").stdout.splitlines()
    )
    assert '{ text = "The «rocks» of day 0' in uses


def test_without_the_sdk_it_says_how_to_install_it(tell, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    result = tell("mcp")
    assert (result.exit_code, result.stdout) == (2, "")
    assert how_to_install("mcp") in result.stderr
    assert 'pipx install --force ".[mcp]"' in result.stderr


def test_tell_check_does_not_import_the_sdk(project):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "check", "--no-models", "--format", "brief"]
    log = subprocess.run([*command, "-"], input=OTTER, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "tell_engine" in imported
    assert not imported & {"mcp", "pydantic", "anyio"}
