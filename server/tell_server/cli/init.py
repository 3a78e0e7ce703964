"""`tell init`: a settings file to start from."""

import os
from pathlib import Path

import click

from tell_engine.errors import TellError
from tell_server.config.settings_file import SCHEMA, nearest
from tell_server.output.terminal import echo, safe
from tell_server.workspace.safe_write import write_atomically

TEMPLATE = """\
# Settings for TELL. Every setting is optional. To use one, remove the # before it.
format = 1

# Files to skip, written as in .gitignore. Files that .gitignore lists are skipped too.
# exclude = ["CHANGELOG.md", "vendor/"]

# Words and phrases that no rule should mark, such as the technical terms of your subject.
# allow = ["robust regression"]

# Files of your own rules.
# packs = ["style/house.yaml"]

# Turn off the language models. Nothing is downloaded, and checking is much faster.
# models = "off"

# Make `tell check` fail when a document reaches this band. By default, no band fails.
# fail_on = "strong"

[rules]
# Set a rule or a whole pack to "on", "off", "hint", "information", "warning" or "error".
# A finding of a rule that is set to "error" makes `tell check` fail.
# "gpt.delve" = "off"

# Different rules for some files.
# [[overrides]]
# paths = ["blog/"]
# rules = { gpt = "hint" }
"""


@click.command()
@click.argument("folder", default=".", type=click.Path(path_type=Path, exists=True, file_okay=False))
@click.option("--schema", is_flag=True, help="Print the settings' JSON Schema instead of writing a file.")
def init(folder: Path, schema: bool) -> None:
    """Create a tell.toml in FOLDER, or in this folder, with the common settings explained."""
    if schema:
        click.echo(SCHEMA.read_bytes(), nl=False)
        return
    file, in_force = folder / "tell.toml", nearest(folder.resolve())[0]
    if in_force and in_force.parent == folder.resolve():
        raise TellError(f"{folder / in_force.name}: these settings exist already")
    if os.path.lexists(file):
        raise TellError(f"{file}: not written, since something else has this name")
    write_atomically(file, TEMPLATE.encode())
    echo([f"Wrote {safe(file)}."])
