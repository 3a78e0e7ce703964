"""`tell eval`: measure a profile on texts that it was not fitted on."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import click

from tell_engine.assessment import Assessment
from tell_engine.errors import TellError
from tell_engine.instruments.contract import MODELS, PROBE
from tell_engine.instruments.rules.rulebook import JUDGE
from tell_engine.profile import WITHOUT_MODELS
from tell_engine.providers import Reader
from tell_engine.rewriting.loop import CANDIDATES
from tell_engine.text import Document
from tell_fit.commands.corpus import CORPUS, corpus_checker, require_fit_extra, scratch_folder
from tell_fit.commands.fit import move_profile
from tell_fit.corpus import capped, part_of, read_corpus, with_more_people
from tell_fit.saving import save_profile
from tell_models import ModelError, open_pair
from tell_server.check import providers
from tell_server.check.pipeline import Plan, Readers, check_with, plan
from tell_server.cli.revise import FLAGS, rewrite_options
from tell_server.cli.voice import TRUST, encoder
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import echo, safe, warn
from tell_server.rewrite.client import Endpoint, ask
from tell_server.workspace.safe_write import Output, is_stream, require_inside

STUDIES = (
    "accuracy",
    "paragraphs",
    "notes",
    "additions",
    "attribution",
    "robustness",
    "rewrite",
    "voice",
    "mimic",
    "judge",
    "detectgpt",
)

# Matplotlib's own marks, with the size or the label that each plot has always had: PNG, PDF and SVG.
_CALIBRATION_PLOT = Output(
    "a calibration plot",
    rb"\x89PNG.{12}(\0\0\x02\x10){2}.{,40}Matplotlib"
    rb"|%PDF(?=.*Matplotlib).*/MediaBox \[ 0 0 345\.6 345\.6 \]"
    rb"|<\?xml(?=.*Matplotlib).*<!-- total that TELL claims",
)
_REWRITE_PLOT = Output(
    "a plot of the rewriting study",
    rb"\x89PNG.{12}\0\0\x03\x02\0\0\x02\x10.{,40}Matplotlib"
    rb"|%PDF(?=.*Matplotlib).*/MediaBox \[ 0 0 504 345\.6 \]"
    rb"|<\?xml(?=.*Matplotlib).*<!-- round of rewriting",
)


@click.command()
@CORPUS
@click.option("--study", type=click.Choice(STUDIES), default="accuracy", show_default=True)
@click.option("--profile", metavar="FOLDER", help="Measure this profile instead of the one in tell.toml.")
@click.option(
    "--models", is_flag=True, help="Run the language models too. This is slow, so use it with --most."
)
@click.option(
    "--most", type=click.IntRange(min=1), help="Use at most this many texts of each label from each file."
)
@click.option(
    "--people",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="With --most, add people's texts until there are N. The paragraphs study counts paragraphs.",
)
@click.option(
    "--labels",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="One reader's labels, for the notes study. Give it once for each reader.",
)
@click.option("--leave-out", metavar="AUTHOR", multiple=True, help="Drop people's texts by this author.")
@click.option("--format", "form", type=click.Choice(["markdown", "json"]), default="markdown")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save a chart in this file: the calibration, or the totals of the rewriting study by round.",
)
@click.option("--save", is_flag=True, help="Record the false-positive rate in the profile.")
@click.option("--embedding", metavar="NAME", help="An embedding model for the voice and mimic studies.")
@TRUST
@rewrite_options
@click.option(
    "--texts", type=click.IntRange(min=1), metavar="N", help="How many texts to rewrite. The default is 5."
)
def eval(
    corpus: Path,
    study: str,
    profile: str | None,
    models: bool,
    most: int | None,
    people: int,
    labels: tuple[Path, ...],
    leave_out: tuple[str, ...],
    form: str,
    plot: Path | None,
    save: bool,
    embedding: str | None,
    trust_remote_code: bool,
    texts: int | None,
    rounds: int | None,
    candidates: int | None,
    **server: Any,
) -> None:
    """Measure the profile in use on CORPUS, or on its eval/ folder if it has one."""
    require_fit_extra()
    from tell_fit import studies
    from tell_fit.evaluation.outcomes import Bench, Rewriter
    from tell_fit.evaluation.rewrite import ROUNDS, TEXTS

    if study not in ("accuracy", "additions") and save:
        raise click.UsageError("--save belongs to the accuracy and additions studies")
    if study not in ("accuracy", "rewrite") and plot:
        raise click.UsageError("--plot belongs to the accuracy and rewrite studies")
    if (study == "notes") != bool(labels):
        raise click.UsageError("--study notes and --labels go together")
    rewriter, picture = None, _CALIBRATION_PLOT
    if study == "rewrite":
        # Each request has a seed of its own, so that a run can be repeated.
        endpoint, seeds, picture = Endpoint(server, FLAGS), count(1), _REWRITE_PLOT
        sizes = texts or TEXTS, rounds or ROUNDS, candidates or CANDIDATES
        rewriter = Rewriter(lambda messages: ask(endpoint, messages, next(seeds)), *sizes)
    elif any((texts, rounds, candidates, *server.values())):
        raise click.UsageError("the options for a model that rewrites belong to the rewrite study")
    if embedding and study not in ("voice", "mimic"):
        raise click.UsageError("--embedding belongs to the voice and mimic studies")
    checker = corpus_checker({"profile": profile, "models": "on" if models else "off"})
    settings, fitted = checker.settings, checker.context.profile
    if save and not settings.profile:
        raise click.UsageError("--save needs a profile of your own, from --profile or the settings")
    if save and not profile:
        require_inside(fitted.folder / "profile.json", settings.project_of(Path.cwd()))
    if plot:
        plot = plot if plot.suffix or is_stream(plot) else plot.with_suffix(".png")
        picture.require_writable(plot)
    rows = [
        row
        for row in read_corpus(part_of(corpus, "eval"))
        if not (row.label == "human" and (row.author or "").startswith(leave_out))
    ]
    try:
        with progress_bar() as progress:
            pair = (
                open_pair(
                    settings.pair, backend=settings.backend, download=settings.may_download, progress=progress
                )
                if models
                else None
            )

            readers = Readers(lambda *_: None)

            def check(document: Document) -> Assessment:
                return readers.read_and_check(plan(document, checker))

            def weigh(documents: Sequence[Document]) -> Iterator[Assessment]:
                plans = [_for_paragraphs(plan(document, checker)) for document in documents]
                known = readers.read_together(plans)
                return (check_with(each, known) for each in plans)

            def reader(instrument: str) -> Reader[Any, Any]:
                wanted = providers.encoder if instrument == JUDGE else providers.detectgpt
                return Readers(progress).open(wanted(settings))

            space = encoder(embedding, trust_remote_code, progress)
            chosen = with_more_people(capped(rows, most), rows, people) if most else rows
            bench = Bench(
                corpus,
                chosen,
                check,
                pair,
                progress,
                reader,
                rows,
                weigh,
                space,
                rewriter,
                most,
                people,
                labels,
            )
            figures, tables = studies.STUDIES[study](bench)
        if plot:
            from tell_fit.evaluation.plot import save_calibration_plot, save_rewrite_plot

            with scratch_folder() as scratch:
                drawn = scratch / f"plot{plot.suffix or '.png'}"
                try:
                    if rewriter:
                        save_rewrite_plot(figures, drawn)
                    else:
                        save_calibration_plot(figures.calibration, drawn)
                except ValueError as error:
                    raise TellError(f"{plot}: {error}") from error
                picture.write(plot, drawn.read_bytes())
        if save:
            rate = {pair.name if pair else WITHOUT_MODELS: figures.error_rate}
            if study == "additions":
                saved = replace(fitted, added_error_rates={**fitted.added_error_rates, **rate})
            else:
                saved = replace(fitted, error_rates={**fitted.error_rates, **rate})
            with scratch_folder() as scratch:
                save_profile(replace(saved, folder=scratch))
                move_profile(scratch, fitted.folder)
    except (ModelError, OSError) as error:
        raise TellError(str(error)) from error
    for problem in readers.problems:
        warn(problem.message)
    as_json = json.dumps({"schema": 1, study: figures}, default=vars, indent=1)
    echo(map(safe, (as_json if form == "json" else tables).split("\n")))


def _for_paragraphs(planned: Plan) -> Plan:
    """Where the probe weighs the paragraphs, the statistics add nothing to them, at four times the work."""
    if PROBE not in planned.requests:
        return planned
    return replace(
        planned, requests={name: each for name, each in planned.requests.items() if name != MODELS}
    )
