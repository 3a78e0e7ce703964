"""`tell fit`: measure every number that a profile holds."""

from importlib import import_module
from pathlib import Path

import click

from tell_engine.errors import TellError
from tell_engine.fitting.corpus import part_of, read_corpus
from tell_models import ModelError, cache_dir, open_pair
from tell_server import readers
from tell_server.cli.corpus import CORPUS, corpus_checker, require_fit_extra
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import echo, safe

PARTS = ("evidence", "attribution", "vocabulary", "voice")
ON_REQUEST = ("judge", "detectgpt")
"""Parts that need a model of their own."""


@click.command()
@CORPUS
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="tell-profile",
    show_default=True,
    help="The folder to write the profile in.",
)
@click.option("--no-models", is_flag=True, help="Calibrate no reference models, which are the slow part.")
@click.option("--pair", "pairs", multiple=True, help="A pair to calibrate, in place of the settings' own.")
@click.option(
    "--sample",
    type=click.IntRange(min=20),
    default=1400,
    show_default=True,
    help="How many texts each pair scores, or DetectGPT rewrites.",
)
@click.option(
    "--only", type=click.Choice(PARTS + ON_REQUEST), multiple=True, help="Fit just this part of the profile."
)
def fit(
    corpus: Path, output: Path, no_models: bool, pairs: tuple[str, ...], sample: int, only: tuple[str, ...]
) -> None:
    """Fit a profile on CORPUS, or on its fit/ folder if it has one.

    The packs are those of the settings in force here. Slow passes are cached, so a run that was
    stopped goes on from where it was.
    """
    require_fit_extra()
    from tell_engine.fitting.evaluation.tables import separation_table
    from tell_engine.fitting.fit import fit_text, with_pair

    checker, parts = corpus_checker(), only or PARTS
    rows, summary = read_corpus(part_of(corpus, "fit")), []
    try:
        output.mkdir(parents=True, exist_ok=True)
        with progress_bar() as progress:
            if "evidence" in parts:
                result = fit_text(rows, checker.context.rulebook.packs, output, cache_dir() / "fit", progress)
                result.save()
                for name in () if no_models else pairs or [checker.settings.pair]:
                    pair = open_pair(
                        name, download=bool(pairs) or checker.settings.may_download, progress=progress
                    )
                    result = with_pair(result, pair, pair.name, sample, progress)
                    result.save()
                summary = [separation_table("held out, whole and cut short", result.separations()), ""]
            if "attribution" in parts:
                import_module("tell_engine.fitting.attribution").fit_attribution(rows, output, progress)
            if "vocabulary" in parts:
                import_module("tell_engine.fitting.vocabulary").fit_vocabulary(rows, output)
            if "voice" in parts:
                import_module("tell_engine.fitting.voice").fit_voice(rows, output)
            if "judge" in parts:
                from tell_engine.fitting.judge import fit_judge

                embed = readers.open_reader(readers.judge_setup(checker.settings), progress)
                fit_judge(rows, checker.context, embed, output, progress)
            if "detectgpt" in parts:
                from tell_engine.fitting.detectgpt import fit_detectgpt, read_passages

                rewrite = readers.open_reader(readers.detectgpt_setup(checker.settings), progress)
                fit_detectgpt(read_passages(rows, sample, rewrite, progress), output)
    except (ModelError, OSError) as error:
        raise TellError(str(error)) from error
    echo(
        [
            *summary,
            f'To use it, put profile = "{safe(output.as_posix())}" in tell.toml.',
            "Its false-positive rate is unknown until `tell eval --save` has measured it on other texts.",
        ]
    )
