"""`tell fit`: measure every number that a profile holds."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import click

from tell_engine.errors import TellError
from tell_engine.instruments import detectgpt
from tell_engine.instruments.probe import adapter_in
from tell_engine.stored import read_bytes
from tell_fit.commands.corpus import CORPUS, corpus_checker, require_fit_extra, scratch_folder
from tell_fit.corpus import as_texts, part_of, read_corpus, read_history
from tell_fit.saving import save_profile
from tell_models import ModelError, Progress, cache_dir, open_pair
from tell_server.check import providers
from tell_server.check.pipeline import Readers, plan
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import echo, safe, warn
from tell_server.workspace.safe_write import Output

PARTS = ("evidence", "attribution", "vocabulary", "voice", "additions")
ON_REQUEST = ("adapter", "judge", "detectgpt")
"""Parts that need a model of their own."""

PROFILE_FILE = Output(
    "part of a profile",
    rb'\{\s*"format": ?\d+,\s*"(fitted|families|rules|setups|bias)":|\{"bias":'
    rb"|PK\x03\x04.{26}(format|features\.\w+)\.npy",
)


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
@click.option("--no-models", is_flag=True, help="Skip the language models, which are the slow part.")
@click.option(
    "--pair", "pairs", multiple=True, help="Calibrate this pair of models instead of the one in tell.toml."
)
@click.option(
    "--sample",
    type=click.IntRange(min=20),
    default=700,
    show_default=True,
    help="How many texts each pair scores, or DetectGPT rewrites. The probe reads 20 paragraphs for each.",
)
@click.option(
    "--only", type=click.Choice(PARTS + ON_REQUEST), multiple=True, help="Fit just this part of the profile."
)
@click.option(
    "--from-adapter",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="With --only adapter: train this adapter further, on paragraphs that it has not seen.",
)
def fit(
    corpus: Path,
    output: Path,
    no_models: bool,
    pairs: tuple[str, ...],
    sample: int,
    only: tuple[str, ...],
    from_adapter: Path | None,
) -> None:
    """Fit a profile on CORPUS, or on its fit/ folder if it has one.

    The packs are those of the settings in force here. Slow passes are cached, so a run that was
    stopped goes on from where it was.
    """
    if no_models and "adapter" in only:
        raise click.UsageError("an adapter is trained on the models, so leave out --no-models")
    if from_adapter and "adapter" not in only:
        raise click.UsageError("--from-adapter needs --only adapter")
    require_fit_extra()
    from tell_fit.adapter import fit_adapter
    from tell_fit.additions import pages_file
    from tell_fit.evaluation.tables import separation_table
    from tell_fit.fit import fit_text
    from tell_fit.noted import read_noted
    from tell_fit.notes import fit_notes, save_notes
    from tell_fit.pair import with_pair
    from tell_models.adapter import read_adapter

    start = read_adapter(from_adapter) if from_adapter else None
    checker, parts = corpus_checker(), only or PARTS
    for file in SHIPPED_PROFILE.iterdir():
        PROFILE_FILE.require_writable(output / file.name)
    # An adapter is of no use until it has been calibrated.
    parts = ("evidence", *parts) if "adapter" in parts else parts
    rows, summary = [] if only == ("additions",) else read_corpus(part_of(corpus, "fit")), []
    try:
        output.mkdir(parents=True, exist_ok=True)
        with scratch_folder() as scratch, progress_bar() as progress:
            history = read_history(corpus, "fit")
            noted = list(read_noted(corpus, rows)) if "evidence" in parts else []
            if "evidence" in parts:
                result = fit_text(
                    [*rows, *as_texts(history)],
                    checker.context.rulebook.packs,
                    scratch,
                    cache_dir() / "fit",
                    progress,
                )
                result.save()
                if noted:
                    save_notes(fit_notes(noted, None, progress), scratch)
                move_profile(scratch, output)
                # By now the corpus is known to be large enough, and an older adapter's calibration is gone.
                if "adapter" in parts:
                    name = pairs[0] if pairs else checker.settings.pair
                    fit_adapter([*rows, *history], noted, name, sample, start, scratch, progress)
                    move_profile(scratch, output)
                for name in () if no_models else pairs or [checker.settings.pair]:
                    download = bool(pairs) or checker.settings.may_download
                    pair = open_pair(
                        name,
                        backend=checker.settings.backend,
                        download=download,
                        progress=progress,
                        adapter=adapter_in(output),
                    )
                    result = with_pair(result, pair, sample, progress)
                    if pair.adapter and noted:
                        save_notes(fit_notes(noted, pair, progress), scratch)
                    result.save()
                    move_profile(scratch, output)
                summary = [separation_table("held out, whole and cut short", result.separations()), ""]
            if "attribution" in parts:
                import_module("tell_fit.attribution").fit_attribution(rows, scratch, progress)
                move_profile(scratch, output)
            if "vocabulary" in parts:
                import_module("tell_fit.vocabulary").fit_vocabulary(rows, scratch)
                move_profile(scratch, output)
            if "voice" in parts:
                import_module("tell_fit.voice").fit_voice(rows, scratch)
                move_profile(scratch, output)
            if "judge" in parts:
                from tell_fit.judge import fit_judge

                embed = Readers(progress).open(providers.encoder(checker.settings))
                fit_judge(rows, checker.context, embed, scratch, progress)
                move_profile(scratch, output)
            if "detectgpt" in parts:
                from tell_fit.detectgpt import fit_detectgpt, read_passages

                rewrite = Readers(progress).open(providers.detectgpt(checker.settings))
                # The new calibration joins those of other pairs.
                if (output / detectgpt.FILE).exists():
                    (scratch / detectgpt.FILE).write_bytes(read_bytes(output / detectgpt.FILE))
                fit_detectgpt(read_passages(rows, sample, rewrite, progress), scratch)
                move_profile(scratch, output)
            # It weighs whole texts with the profile, so it comes last.
            if "additions" in only or (not only and pages_file(corpus, "fit")):
                for setup in [None] if no_models else [None, *(pairs or [checker.settings.pair])]:
                    _fit_additions(corpus, output, setup, scratch, progress)
    except (ModelError, OSError) as error:
        raise TellError(str(error)) from error
    echo(
        [
            *summary,
            f'To use it, put profile = "{safe(output.as_posix())}" in tell.toml.',
            "Its false-positive rate is unknown until `tell eval --save` has measured it on other texts.",
        ]
    )


def _fit_additions(corpus: Path, output: Path, pair: str | None, scratch: Path, progress: Progress) -> None:
    from tell_fit.additions import fit_added_bar

    checker = corpus_checker({"profile": str(output), "models": "on" if pair else "off", "pair": pair})
    readers, profile = Readers(), checker.context.profile
    bar = fit_added_bar(corpus, lambda document: readers.read_and_check(plan(document, checker)), progress)
    for problem in readers.problems:
        warn(problem.message)
    save_profile(replace(profile, folder=scratch, added_bars={**profile.added_bars, **bar}))
    move_profile(scratch, output)


def move_profile(scratch: Path, folder: Path) -> None:
    """Each file arrives whole, so a fit that is stopped or runs out of disk leaves no half-written one."""
    for file in sorted(scratch.iterdir()):
        PROFILE_FILE.write(folder / file.name, file.read_bytes())
        file.unlink()
