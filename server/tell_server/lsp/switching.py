"""Turn a rule off in a settings file, and leave the rest of that file as it was."""

from pathlib import Path
from typing import Any

from tell_engine.errors import TellError
from tell_server import settings_file
from tell_server.reading import decode, read_bytes
from tell_server.settings import SETTINGS_FILES


def file_for(home: Path, roots: list[Path]) -> Path:
    """The settings file in force for a path, or else a new one at the top of its workspace folder."""
    file, _ = settings_file.nearest(home)
    folders = [root for root in roots if home.is_relative_to(root)] or [home.parent]
    return file or max(folders, key=lambda folder: len(folder.parts)) / SETTINGS_FILES[0]


def turn_off(file: Path, rule: str) -> None:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    source = decode(read_bytes(file), file) if file.exists() else None
    text = source.text if source else ""
    try:
        document = tomlkit.parse(text.replace("\r\n", "\n"))
        table: Any = document
        if file.name == "pyproject.toml":
            table = table["tool"]["tell"]
        if "rules" not in table:
            inline = isinstance(table, tomlkit.items.InlineTable)
            table["rules"] = tomlkit.inline_table() if inline else tomlkit.table()
        table, (pack, _, name) = table["rules"], rule.partition(".")
        # Written without quotes, gpt.delve is a table within the table.
        if isinstance(table.get(pack), dict):
            table, rule = table[pack], name
        table[rule] = "off"
        edited = tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
        file.write_bytes(edited.encode(source.encoding if source else "utf-8"))
    except TOMLKitError as error:
        raise TellError(f"{file}: {error}") from error
    except OSError as error:
        raise TellError(f"{file}: {error.strerror}") from error
