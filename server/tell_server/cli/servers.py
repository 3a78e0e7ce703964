"""`tell lsp` and `tell mcp`, which only start a server."""

import os
from importlib.util import find_spec
from pathlib import Path

import click

from tell_engine.errors import TellError, how_to_install


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Does nothing. Some editors always pass it.")
@click.option(
    "--debounce",
    type=click.IntRange(0, 10_000),
    default=150,
    show_default=True,
    metavar="MS",
    help="How long typing must pause before the text is checked.",
)
@click.pass_context
def lsp(context: click.Context, debounce: int) -> None:
    """Run the language server on standard input and output."""
    from tell_server.lsp.server import serve

    context.exit(serve(debounce / 1000))


@click.command()
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--no-models", is_flag=True, help="Never run the language models. This is much faster.")
def mcp(folder: Path, no_models: bool) -> None:
    """Run an MCP server for coding agents, on standard input and output.

    It reads only documents inside FOLDER, which is this folder by default, and changes none of them.
    """
    # The first release of the SDK has no `mcp_types`, and will not do.
    if not (find_spec("mcp") and find_spec("mcp_types")):
        raise TellError(f"the MCP server needs the mcp extra: {how_to_install('mcp')}")
    from tell_server.mcp.server import serve

    os.chdir(folder)
    serve(models=not no_models)
