"""`tell models`: the reference models on this machine, and what runs them."""

from pathlib import Path

import click

from tell_engine.errors import TellError
from tell_engine.instruments.probe import adapter_in
from tell_models import Backend, ModelError, cache_dir, open_pair, store
from tell_models.backends import choose
from tell_models.pair_files import is_built
from tell_models.readers.meaning import open_meaning
from tell_server.check.providers import to_fetch
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.config.settings import settings_for
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import bold, dim, echo, safe


@click.group(invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """Download, list or remove the language models that TELL runs on this machine.

    TELL measures how predictable a text is with a pair of small reference models, called the observer and
    the performer. A PAIR is a name from `tell models list`, or OBSERVER,PERFORMER (two Hugging Face ids or
    folders), or a folder that holds observer/ and performer/.
    """
    if not context.invoked_subcommand:
        context.invoke(list_pairs)


@models.command("list")
def list_pairs() -> None:
    """List the pairs of models, and say which software and device will run them."""
    settings, pairs, others = settings_for(Path.cwd()), store.pairs(), store.other_downloads()
    width = max([len(safe(name)) for name in pairs] + [len(safe(name)) - 16 for name in others])
    echo([dim(f"{'pair':{width}}  {'state':14}  {'on disk':>8}")])
    for name, folders in pairs.items():
        downloaded, size = all(map(store.is_whole, store.downloads_of(name))), store.size_of(folders)
        state = "ready" if is_built(name) else "downloaded" if downloaded else "not downloaded"
        line = f"{safe(name):{width}}  {state:14}  {_size(size) if size else '':>8}"
        echo([f"{bold(line)}  in use here" if name == settings.pair else line.rstrip()])
    if others:
        echo(["", dim("for other instruments")])
        echo(f"{safe(name):{width + 16}}  {_size(store.size_of(own)):>8}" for name, own in others.items())
    echo(["", f"Back end: {safe(_described(settings.backend))}", f"Cache: {safe(cache_dir())}"])


def _described(backend: Backend) -> str:
    try:
        choice = choose(backend)
    except ModelError as error:
        return f"none, because {error}"
    runtime = "ONNX Runtime" if choice.backend == "onnx" else "torch"
    return f"{runtime} on {choice.device}, because {choice.reason}."


@models.command()
@click.argument("pair", required=False)
@click.option("--no-rewrites", is_flag=True, help="Leave out the model that checks the meaning of rewrites.")
def fetch(pair: str | None, no_rewrites: bool) -> None:
    """Download and prepare PAIR, or every model used here, so that TELL can run offline."""
    settings = settings_for(Path.cwd())
    with progress_bar() as progress:
        adapter = adapter_in(settings.profile or SHIPPED_PROFILE)
        opened = open_pair(
            pair or settings.pair, backend=settings.backend, progress=progress, adapter=adapter
        )
        if opened.without_states:
            raise TellError(opened.without_states)
        if not pair:
            for provider in to_fetch(settings):
                provider.open(progress, *provider.arguments)
            if not no_rewrites:
                open_meaning(progress)
    echo([f"{safe(opened.name)} is ready."])


@models.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete the download that `tell models` lists as NAME. Your own model folders are kept."""
    freed = store.remove(name)
    echo([f"Removed {safe(name)}: {_size(freed)} freed." if freed else f"{safe(name)} is not in the cache."])


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.1f} MB"
