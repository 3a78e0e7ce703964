"""Settings are found for each file as on the command line, and take effect as they change."""

import json
import subprocess
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lsp.harness import PACK, SETTINGS, TELL, Buffer, Editor, applied, furnish, running, until
from tell_server.config.settings import is_excluded, settings_for
from tell_server.config.settings_edit import allow, edited, exclude, reversals, turn_off
from tell_server.config.settings_file import nearest

BOTH = "A zebra met a yak."

in_the_shared_server = pytest.mark.asyncio(loop_scope="module")


@in_the_shared_server
async def test_each_file_follows_its_own_settings(editor: Editor, tmp_path: Path) -> None:
    other = furnish(tmp_path, 'exclude = ["old.md"]\n[rules]\n"house.yak" = "off"\n"house.zebra" = "error"\n')
    here, there, excluded = (editor.open(BOTH, name) for name in (None, other / "a.md", other / "old.md"))
    assert here.underlined(await here.diagnostics()) == ["zebra", "yak"]
    assert [(d.code, d.severity.name) for d in await there.diagnostics()] == [("house.zebra", "Error")]
    assert await excluded.diagnostics() == []
    assert not await excluded.lenses()


@in_the_shared_server
async def test_what_the_settings_skip_is_skipped_as_soon_as_they_say_so(
    editor: Editor, tmp_path: Path
) -> None:
    buffer = editor.open("A zebra.\n\nDRAFT A yak. END\n", furnish(tmp_path) / "a.md")
    await buffer.comes_to_underline(["zebra", "yak"])
    editor.changed_on_disk(furnish(tmp_path, 'skip = ["DRAFT.*END"]') / "tell.toml")
    await buffer.comes_to_underline(["zebra"])


@in_the_shared_server
async def test_a_changed_pack_is_reloaded(editor: Editor, tmp_path: Path) -> None:
    buffer = editor.open("A yak met a gnu.", furnish(tmp_path) / "a.md")
    await buffer.comes_to_underline(["yak"])
    [watching] = editor.heard[types.CLIENT_REGISTER_CAPABILITY]
    assert {"globPattern": "**/tell.toml"} in watching.registrations[0].register_options["watchers"]

    (tmp_path / "house.yaml").write_text(PACK.replace('["yak"]', '["yak", "gnu"]'))
    editor.changed_on_disk(tmp_path / "house.yaml")
    await buffer.comes_to_underline(["yak", "gnu"])

    # With an editor that watches no files, the next edit does it.
    (tmp_path / "house.yaml").write_text(PACK)
    buffer.replace("met", "saw")
    assert buffer.underlined(await buffer.diagnostics()) == ["yak"]


@in_the_shared_server
async def test_the_editors_settings_win_and_are_asked_for_by_folder(editor: Editor, tmp_path: Path) -> None:
    near, far = (
        editor.open(BOTH, furnish(tmp_path, 'rules = {"house.yak" = "on"}') / "a.md"),
        editor.open(BOTH),
    )
    await near.comes_to_underline(["zebra", "yak"])
    editor.client.set_configuration(
        {"rules": {"house.yak": "off"}}, section="tell", scope_uri=tmp_path.as_uri()
    )
    editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))
    await near.comes_to_underline(["zebra"])
    await far.comes_to_underline(["zebra", "yak"])


@in_the_shared_server
async def test_broken_settings_are_named_once_and_the_last_good_ones_hold(
    editor: Editor, tmp_path: Path
) -> None:
    settings = 'rules = {"house.yak" = "off"}\noverrides = [{paths = ["c.md"], allow = ["zebra"]}]'
    buffer = editor.open(BOTH, furnish(tmp_path, settings) / "a.md")
    await buffer.comes_to_underline(["zebra"])
    (tmp_path / "tell.toml").write_text("rules = {")
    for word in ("saw", "fed"):
        buffer.splice((8, 11, word))
        assert buffer.underlined(await buffer.diagnostics()) == ["zebra"]
    newcomer = editor.open(BOTH, tmp_path / "b.md")
    assert newcomer.underlined(await newcomer.diagnostics()) == ["zebra"]
    assert newcomer.underlined(await editor.open(BOTH, tmp_path / "c.md").diagnostics()) == []
    [complaint] = [message for message in editor.messages if tmp_path.name in message]
    assert "tell.toml: not valid TOML" in complaint

    furnish(tmp_path)
    editor.changed_on_disk(tmp_path / "tell.toml")
    await buffer.comes_to_underline(["zebra", "yak"])


@in_the_shared_server
@pytest.mark.parametrize(
    ("mistake", "underlined"),
    [
        ('overrides = [{paths = ["🦓"], alow = []}]', "alow"),
        ('[rules]\n"house.zbra" = "off"', '"house.zbra" = "off"'),
        ("allow = [1 2]", "2"),
    ],
)
async def test_a_fault_is_underlined_in_the_settings_file_until_it_is_mended(
    editor: Editor, tmp_path: Path, mistake: str, underlined: str
) -> None:
    file = furnish(tmp_path, mistake) / "tell.toml"
    settings, draft = Buffer(editor, file.as_uri(), SETTINGS + mistake), editor.open(BOTH, tmp_path / "a.md")
    [fault] = (await until(lambda: settings.published))[-1].diagnostics
    assert settings.text[slice(*settings.span(fault.range))] == underlined
    assert str(tmp_path) not in fault.message

    draft.close()
    furnish(tmp_path)
    editor.changed_on_disk(file)
    await until(lambda: not settings.published[-1].diagnostics)


@in_the_shared_server
async def test_unsaved_edits_to_the_settings_are_added_to_and_not_overwritten(
    editor: Editor, tmp_path: Path
) -> None:
    buffer = editor.open(BOTH, furnish(tmp_path) / "a.md")
    settings = editor.open(SETTINGS, tmp_path / "tell.toml", "toml")
    settings.replace("today", "# 🦓\ntoday")
    await buffer.choose("yak", "Allow “yak” in this project")
    [edit] = editor.heard[types.WORKSPACE_APPLY_EDIT][-1].edit.changes[settings.uri]
    assert applied(settings.text, [edit]) == f'{settings.text}allow = ["yak"]\n'
    assert ((tmp_path / "tell.toml").read_text(), settings.published) == (SETTINGS, [])
    await until(lambda: "takes effect when you save" in editor.messages[-1])


@in_the_shared_server
@pytest.mark.parametrize(
    ("title", "left", "elsewhere"),
    [
        ("Allow “zebra” in this project", ["yak"], ["yak"]),
        ("Ignore “One zebra met a” in this file", ["yak", "zebra"], ["zebra", "yak", "zebra"]),
        ("Ignore house.zebra in this file", ["yak"], ["zebra", "yak", "zebra"]),
        ("Stop checking this file", [], ["zebra", "yak", "zebra"]),
    ],
)
async def test_plain_text_is_ignored_through_the_settings_as_the_command_sees_it_too(
    editor: Editor, tmp_path: Path, title: str, left: list[str], elsewhere: list[str]
) -> None:
    text, names = "One zebra met a yak. Another zebra left.", ("a [1].txt", "a 1.txt")
    for name in names:
        (furnish(tmp_path) / name).write_text(text)
    buffer = editor.open(text, tmp_path / names[0], "plaintext")
    await buffer.choose("zebra", title)
    await buffer.comes_to_underline(left)

    command = [*TELL, "check", "--no-models", "--format", "json", "--rule", "house"]
    documents = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)["documents"]
    found = {each["path"]: [finding["text"] for finding in each["findings"]] for each in documents}
    assert [found.get(name, []) for name in names] == [left, elsewhere]

    await buffer.choose("met", next(name for name in await buffer.actions("met") if name.startswith("Undo")))
    await buffer.comes_to_underline(["zebra", "yak", "zebra"])
    assert (tmp_path / "tell.toml").read_text() == SETTINGS


@in_the_shared_server
async def test_turning_a_rule_off_takes_effect_at_once(editor: Editor, tmp_path: Path) -> None:
    buffer = editor.open(BOTH, furnish(tmp_path, "# Ours.\n") / "a.md")
    assert await buffer.choose("yak", "Turn off house.yak in this project") == {
        "path": str(tmp_path / "tell.toml")
    }
    await buffer.comes_to_underline(["zebra"])
    assert "# Ours.\n" in (tmp_path / "tell.toml").read_text()

    furnish(tmp_path, "# A later edit.\n")
    with pytest.raises(JsonRpcException, match="has changed since"):
        await editor.execute("tell.undo")


async def test_folders_without_settings_are_no_error_and_get_their_own_file(tmp_path: Path) -> None:
    first, second = tmp_path / "first", tmp_path / "second"
    (second / "deep").mkdir(parents=True)
    async with running(tmp_path, folders=[first, second]) as editor:
        one, two = (editor.open("We delve into it.", path) for path in (first / "a.md", second / "deep/a.md"))
        await two.comes_to_underline(["delve into"], "gpt")
        assert editor.messages == []

        await editor.execute("tell.turnOff", two.uri, "gpt.delve")
        await two.comes_to_underline([], "gpt")
        await one.comes_to_underline(["delve into"], "gpt")
        assert (second / "tell.toml").read_text() == '[rules]\n"gpt.delve" = "off"\n'

        await editor.execute("tell.undo")
        assert not (second / "tell.toml").exists()

        pushed = {"tell": {"rules": {"gpt": "off"}}}
        editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(pushed))
        await until(lambda: not one.underlined(one.published[-1].diagnostics, "gpt"))


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "tell.toml",
            '# Why.\n[rules] # Ours.\nseo = "off"\n',
            '# Why.\n[rules] # Ours.\nseo = "off"\n"gpt.delve" = "off"\n',
        ),
        (
            "tell.toml",
            '[rules]\r\n"gpt.delve" = "error" # No.\r\n',
            '[rules]\r\n"gpt.delve" = "off" # No.\r\n',
        ),
        ("tell.toml", '[rules]\ngpt.delve = "on"\n', '[rules]\ngpt.delve = "off"\n'),
        (
            "tell.toml",
            '[rules]\n"gpt.delve" = "on"\ngpt.robust = "on"\n',
            '[rules]\n"gpt.delve" = "off"\ngpt.robust = "on"\n',
        ),
        (
            "pyproject.toml",
            "[tool.tell] # Ours.\n\n[other]\n",
            '[tool.tell] # Ours.\n\n[tool.tell.rules]\n"gpt.delve" = "off"\n[other]\n',
        ),
    ],
)
def test_the_rest_of_a_settings_file_is_kept(name: str, before: str, after: str) -> None:
    assert edited(before, Path(name), turn_off("gpt.delve")) == after


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("tell.toml", 'rules = {seo = "off"}\nallow = ["x"]\n'),
        ("tell.toml", 'rules.seo = "off"\nallow = ["x"]\n'),
        ("tell.toml", 'allow = ["x"]\n[[overrides]]\npaths = ["y"]\n'),
        ("tell.toml", 'allow = ["x"]\noverrides = [{paths = ["y"]}]\n'),
        ("tell.toml", 'allow = ["x"] # é'),
        ("pyproject.toml", '[tool]\ntell = {allow = ["x"]}\n'),
        ("pyproject.toml", '[tool]\ntell.allow = ["x"]\nother.key = 1\n'),
        ("pyproject.toml", '[tool.a]\n[project]\n[tool.tell]\nallow = ["x"]\n[tool.b]\n'),
    ],
)
def test_every_way_of_writing_the_table_can_be_edited(tmp_path: Path, name: str, before: str) -> None:
    for edit in (
        turn_off("gpt.delve"),
        allow("y"),
        turn_off("gpt", "a.md"),
        allow("z", "a.md"),
        exclude("b.md"),
    ):
        before = edited(before, tmp_path / name, edit)
    (tmp_path / name).write_text(before, encoding="utf-8")
    own, other = (settings_for(tmp_path / document) for document in ("a.md", "deep/a.md"))
    assert (own.allow, other.allow) == (("x", "y", "z"), ("x", "y"))
    assert (dict(own.rules)["gpt"], dict(other.rules)["gpt.delve"]) == ("off", "off")
    assert "gpt" not in dict(other.rules) and is_excluded(tmp_path / "b.md")


HELD = """\
allow = ["yak", "gnu"] # Ours.
exclude = ["old/"]
rules.gpt.delve = "off"
rules."house.zebra" = "off"
rules.seo = "error"

[[overrides]]
paths = ["/a.md"]
allow = ["yak"]
"""


@pytest.mark.parametrize(
    ("title", "old", "new"),
    [
        ("Stop allowing “yak”", '"yak", "gnu"', '"gnu"'),
        ("Stop allowing “yak” for /a.md", '["yak"]', "[]"),
        ("Turn gpt.delve on again", 'rules.gpt.delve = "off"\n', ""),
        ("Turn house.zebra on again", 'rules."house.zebra" = "off"\n', ""),
        ("Stop excluding old/", '"old/"', ""),
    ],
)
def test_whatever_the_file_holds_can_be_taken_back(tmp_path: Path, title: str, old: str, new: str) -> None:
    (file := tmp_path / "tell.toml").write_text(HELD)
    assert edited(HELD, file, reversals(nearest(tmp_path)[1])[title]) == HELD.replace(old, new)


@pytest.mark.parametrize(
    "before", ['rules.gpt.delve = "off"', '[rules.gpt]\ndelve = "off"', 'rules = {"gpt.delve" = "off"}']
)
def test_the_last_rule_can_be_turned_on_however_it_is_written(tmp_path: Path, before: str) -> None:
    (file := tmp_path / "tell.toml").write_text(before)
    [edit] = reversals(nearest(tmp_path)[1]).values()
    file.write_text(edited(before, file, edit))
    assert settings_for(tmp_path).rules == ()


async def test_a_server_that_has_made_no_change_offers_what_the_file_holds(tmp_path: Path) -> None:
    async with running(furnish(tmp_path, 'allow = ["yak"]\nrules = {"house.zebra" = "off"}\n')) as editor:
        buffer = editor.open(BOTH)
        await buffer.comes_to_underline([])
        assert list(await buffer.actions("yak")) == ["Stop allowing “yak”", "Turn house.zebra on again"]
        await buffer.choose("yak", "Stop allowing “yak”")
        await buffer.comes_to_underline(["yak"])
        await editor.execute("tell.restore", buffer.uri, "Turn house.zebra on again")
        await buffer.comes_to_underline(["zebra", "yak"])


async def test_with_nothing_to_undo_the_command_says_so_and_is_no_error(tmp_path: Path) -> None:
    async with running(furnish(tmp_path)) as editor:
        await editor.open(BOTH).diagnostics()
        assert await editor.execute("tell.undo") is None
        await until(lambda: "nothing to undo" in "".join(editor.messages))


@in_the_shared_server
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.tex", "\\begin{itemize}\n\\item Delve into the logs.\n\\end{itemize}\n", "Delve into"),
        ("a.txt", "It was a rich tapestry of weeds.\n", "rich tapestry"),
        ("a.md", "It was a *rich*\ntapestry of weeds.\n", "tapestry"),
        ("a.rst", "- See :ref:`this` and **delve** into ``code`` now.\n", "delve"),
        ("a.org", "* TODO Delve into the logs :tag:\n", "Delve into"),
        ("a.adoc", "* We delve into\n  the logs.\n", "delve into"),
    ],
)
async def test_every_quick_fix_takes_the_underline_away(
    editor: Editor, tmp_path: Path, name: str, text: str, words: str
) -> None:
    buffer = editor.open(text, furnish(tmp_path) / name, "plaintext")
    [finding] = await buffer.diagnostics()
    own = {title: a for title, a in (await buffer.actions(words)).items() if a.diagnostics}
    assert any(title.startswith("Allow") for title in own)
    for title, action in own.items():
        if action.edit:
            buffer.splice((0, len(text), applied(text, action.edit.changes[buffer.uri])))
        else:
            await editor.execute(action.command.command, *action.command.arguments)
            buffer.splice((0, 0, ""))
        assert await buffer.diagnostics() == [], title
        furnish(tmp_path)
        buffer.splice((0, len(buffer.text), text))
        assert await buffer.diagnostics() == [finding]
    buffer.close()
