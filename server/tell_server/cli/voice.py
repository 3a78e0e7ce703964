"""`tell voice`: learn a writer's style, and compare drafts with it."""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tell_engine.errors import Problem, TellError
from tell_models import ModelError, Progress
from tell_server.cli import FILE, TEXT_OR_JSON, finish, status_of
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import counted, echo, safe, warn, wrapped

if TYPE_CHECKING:
    from tell_engine.voice.distance import Space


_EMBEDDING = click.option(
    "--embedding",
    metavar="NAME",
    help="Measure style with this model: luar-mud, a Hugging Face id or a folder.",
)
TRUST = click.option(
    "--trust-remote-code", is_flag=True, help="Allow the --embedding model to run its own code."
)


@click.group()
def voice() -> None:
    """Learn your writing style (your voice), and show where a draft does not sound like you."""


@voice.command()
@click.argument("paths", nargs=-1, required=True, type=FILE)
@click.option(
    "-o",
    "--output",
    type=FILE,
    default="voice.json",
    show_default=True,
    metavar="FILE",
    help="Where to save the voice.",
)
@_EMBEDDING
@TRUST
def learn(paths: tuple[Path, ...], output: Path, embedding: str | None, trust_remote_code: bool) -> None:
    """Learn a voice from texts that one person wrote without a model's help.

    PATHS are files, folders, or - for standard input. They must have at least 600 words in all. The saved
    voice holds statistics, and no passage of your text.
    """
    from tell_engine.voice import own_voice
    from tell_server.check.checker import Checker
    from tell_server.check.selection import documents_in
    from tell_server.config.profiles import VOICE, own_space
    from tell_server.config.settings import settings_for
    from tell_server.workspace.safe_write import is_stream

    VOICE.require_writable(output)
    # The settings may already name the voice that is about to be made.
    settings = replace(settings_for(Path.cwd()), voice=None)
    with progress_bar() as progress:
        documents, problems = documents_in(paths, {}, progress)
        foreign = [path for path, document in documents.items() if not document.english]
        # These come first, since they may be why there is too little text to learn from.
        for message in (*(p.message for p in problems), *(f"{path}: not in English" for path in foreign)):
            warn(message)
        spaces = filter(None, (own_space(settings.profile), encoder(embedding, trust_remote_code, progress)))
        progress("learning the voice", 0, 0)
        learnt = own_voice.learn(documents.values(), Checker(settings).context, *spaces)
    VOICE.write(output, own_voice.voice_json(learnt).encode())
    lines = wrapped(learnt.summary)
    if habits := [*learnt.rules, *learnt.features]:
        yours = f"{counted(len(habits), 'habit')} of yours will not count against you"
        lines += wrapped(f"{yours} at your usual rate: {', '.join(habits)}.")
    if not is_stream(output):
        echo([*lines, f'To use it everywhere, put voice = "{safe(output.as_posix())}" in tell.toml.'])
    sys.exit(status_of(problems))


@voice.command()
@click.argument("paths", nargs=-1, type=FILE)
@click.option("--voice", "file", type=FILE, metavar="FILE", help="Use this voice, not the one in tell.toml.")
@TEXT_OR_JSON
@_EMBEDDING
@TRUST
def check(
    paths: tuple[Path, ...], file: Path | None, form: str, embedding: str | None, trust_remote_code: bool
) -> None:
    """Show which paragraphs do not sound like you, and how they differ.

    PATHS are files, folders, or - for standard input; by default, this folder. A difference in style does
    not show who or what wrote a paragraph.
    """
    from tell_engine.voice.own_voice import Voice, compare
    from tell_server.check.selection import documents_in
    from tell_server.config.profiles import open_voice, own_space
    from tell_server.config.settings import settings_for
    from tell_server.output.as_json import dumps
    from tell_server.output.voice import Compared, compared_json, run_lines

    @cache
    def voice_in(path: Path, profile: Path | None) -> Voice:
        return open_voice(path, space or own_space(profile))

    results = []
    with progress_bar() as progress:
        space = encoder(embedding, trust_remote_code, progress)
        documents, problems = documents_in(paths or (Path(),), {}, progress)
        for done, (path, document) in enumerate(documents.items(), 1):
            try:
                settings = settings_for(path)
                if not (chosen := file or settings.voice):
                    raise TellError("no voice is set: give --voice FILE, which `tell voice learn` makes")
                own = voice_in(chosen, settings.profile)
                results.append(Compared(path, document, own, compare(document, own)))
            except (TellError, ModelError) as error:
                problems.append(Problem(str(error)))
            progress("comparing", done, len(documents))
    messages = list(dict.fromkeys(problem.message for problem in problems))
    if form == "json":
        click.echo(dumps({"documents": list(map(compared_json, results)), "problems": messages}))
    else:
        echo(run_lines(results))
    if not messages and not documents:
        warn("no documents to check")
    finish(problems)


def encoder(model: str | None, trusted: bool, progress: Progress) -> "Space | None":
    """What --embedding and --trust-remote-code ask for."""
    if model is None:
        if trusted:
            raise click.UsageError("--trust-remote-code needs --embedding, which names the model to trust.")
        return None
    from tell_models.embedding import open_encoder

    return open_encoder(model, trust_remote_code=trusted, progress=progress)
