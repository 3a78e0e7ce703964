"""`tell revise`: rewrites from the writer's own model, as a diff to accept or refuse."""

import codecs
import os
import sys
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.decorators import FC

from tell_engine.errors import Problem, TellError
from tell_engine.rewriting.excerpt import excerpt_of, why_not_rewritable
from tell_engine.rewriting.loop import CANDIDATES, ROUNDS, Candidate, Revision, findings_in
from tell_engine.stored import read_bytes
from tell_server.check import parallel
from tell_server.check.batch import Batch, Checked
from tell_server.check.fixes import ONLY_PROSE, may_edit, write_in_place
from tell_server.check.selection import Selection, select_files
from tell_server.cli import FILE, NO_MODELS, status_of
from tell_server.output.diff import coloured, unified_diff
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import counted, echo, warn
from tell_server.rewrite.client import Endpoint
from tell_server.rewrite.suggestion import REMINDER, failure_in_words, gain_in_words, revision_of
from tell_server.workspace.files import STDIN

FLAGS = {"url": "--url", "model": "--model", "allow_remote": "--allow-remote", "timeout": "--timeout"}

_OPTIONS = (
    click.option(
        "--url",
        metavar="URL",
        help="The OpenAI-compatible address of your model, such as http://localhost:8080/v1.",
    ),
    click.option("--model", metavar="NAME", help="The model's name, if its server needs one."),
    click.option(
        "--allow-remote",
        is_flag=True,
        default=None,
        help="Let your text be sent to an address that is not on this machine.",
    ),
    click.option(
        "--timeout", metavar="SECONDS", help="How long to wait for each answer. The default is 120."
    ),
    click.option(
        "--rounds",
        type=click.IntRange(min=1),
        metavar="N",
        help="How many times to try. The default is 3 for a paragraph, and 20 in the study.",
    ),
    click.option(
        "--candidates",
        type=click.IntRange(min=1),
        metavar="N",
        help="How many rewrites to ask for in each round. The default is 2.",
    ),
)


def rewrite_options(command: FC) -> FC:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("paths", nargs=-1, required=True, type=FILE)
@rewrite_options
@click.option(
    "--line",
    "lines",
    type=click.IntRange(min=1),
    multiple=True,
    metavar="N",
    help="Rewrite only the paragraph on this line, even if it has no finding.",
)
@click.option("--write", is_flag=True, help="Accept every rewrite without asking, and change the files.")
@NO_MODELS
@click.option("-v", "--verbose", is_flag=True, help="Show every candidate, and why it was rejected.")
def revise(paths: tuple[Path, ...], models: str | None, **options: Any) -> None:
    """Ask your own model to rewrite each paragraph that has findings.

    A rewrite is dropped if it changes a number, a name or the meaning. The model never sees markup, comments
    or quotations. In a terminal you accept or refuse each rewrite. In a pipe they are printed as a diff, and
    no file is changed.

    The result is still a model's text. A lower score does not change who wrote it.
    """
    endpoint = Endpoint({key: options.pop(key) for key in FLAGS}, FLAGS)
    if options["write"] and STDIN in paths:
        raise click.UsageError("--write needs files, and not standard input.")
    selection, problems = select_files(paths, {"models": models})
    if options["lines"] and len(selection.files) > 1:
        raise click.UsageError("--line needs a single file.")
    asking = not options["write"] and STDIN not in paths and _in_a_terminal()
    run = _Run(endpoint, selection, problems, asking, **options)
    try:
        run.over_files()
    finally:
        for problem in dict.fromkeys(run.problems):
            warn(problem.message)
    if run.tried or not status_of(run.problems):
        warn(run.summary())
    sys.exit(status_of(run.problems))


def _in_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@dataclass
class _Run:
    endpoint: Endpoint
    selection: Selection
    problems: list[Problem]
    asking: bool
    lines: tuple[int, ...]
    rounds: int | None
    candidates: int | None
    write: bool
    verbose: bool

    batch: Batch = field(default_factory=Batch)
    tried: int = 0
    offered: int = 0
    written: int = 0
    stopped: bool = False

    def over_files(self) -> None:
        for path in self.selection.files:
            # A bar must be gone before a question is asked.
            with progress_bar() as progress:
                alone = replace(self.selection, files=[path])
                results, problems = parallel.run(alone, lambda checked: checked, progress, self.batch)
            self.problems += problems
            for checked in results:
                if may_edit(path, checked.assessment.document):
                    self._revise(checked)
                else:
                    message = f"{path}: not revised, since {ONLY_PROSE}"
                    self.problems.append(Problem(message, fails=path in self.selection.named))
            if self.stopped:
                return

    def summary(self) -> str:
        if not self.tried:
            return "there is no paragraph with a finding to rewrite"
        found = f"found a rewrite for {self.offered} of {counted(self.tried, 'paragraph')}"
        if not self.offered:
            return found
        return f"{found}, and {f'wrote {self.written}' if self.written else 'changed no file'}. {REMINDER}"

    def _revise(self, checked: Checked) -> None:
        """`latest` has every rewrite that was accepted so far, or in a pipe, every one that was found."""
        latest, saving = checked, self.write or self.asking
        try:
            for index in self._chosen(checked):
                # Rewrites above can move a paragraph, and only a saved one moves it in the file.
                on_disk = latest if saving else checked
                place = f"{checked.path}:{excerpt_of(on_disk.assessment.document, index).line}"
                if not (revision := self._rewritten(latest, index, place)):
                    continue
                revised = replace(latest, assessment=revision.current)
                if saving:
                    _show_diff(latest, revised)
                if self.asking and not self._accepts():
                    if self.stopped:
                        return
                    continue
                if saving and not self._save(latest, revised):
                    return
                latest = revised
        finally:
            # What was found before the server failed is not lost.
            if not saving and latest is not checked:
                _show_diff(checked, latest)

    def _chosen(self, checked: Checked) -> list[int]:
        shown, document = checked.assessment, checked.assessment.document
        locate, usable = document.lines.locate, []
        chosen = [] if self.lines else [p.block for p in shown.paragraphs if findings_in(shown, p.block)]
        for line in self.lines:
            spans = enumerate(block.span for block in document.blocks)
            on_it = [i for i, (start, end) in spans if locate(start)[0] < line <= locate(end - 1)[0] + 1]
            if not on_it:
                self.problems.append(Problem(f"{checked.path}:{line}: there is no prose on this line"))
            chosen += on_it
        for index in sorted(set(chosen)):
            if why := why_not_rewritable(excerpt := excerpt_of(document, index)):
                message = f"{checked.path}:{excerpt.line}: left alone, since {why}"
                self.problems.append(Problem(message, fails=bool(self.lines)))
            else:
                usable.append(index)
        return usable

    def _rewritten(self, checked: Checked, index: int, place: str) -> Revision | None:
        readers = self.batch.readers
        with progress_bar() as progress:
            readers.progress = progress
            document, step = checked.assessment.document, partial(progress, f"rewriting {place}")
            revision = revision_of(document, index, self.endpoint, checked.checker, readers, checked.path)
            found = revision.rewrite(index, self.rounds or ROUNDS, self.candidates or CANDIDATES, step)
        self.tried, self.offered = self.tried + 1, self.offered + found
        candidates = revision.candidates[index]
        for candidate in candidates if self.verbose else ():
            warn(f"{place}: {_outcome(candidate)}: {candidate.text}".removesuffix(": "))
        news = gain_in_words(revision, index) if found else f"No rewrite: {failure_in_words(candidates)}."
        warn(f"{place}: {news}")
        return revision if found else None

    def _accepts(self) -> bool:
        choices = click.Choice(["y", "n", "q"], case_sensitive=False)
        question = "Write this to the file? (y)es, (n)o, (q)uit"
        try:
            answer = click.prompt(question, "n", type=choices, show_choices=False)
        except click.Abort:
            raise KeyboardInterrupt from None
        self.stopped = answer == "q"
        return bool(answer == "y")

    def _save(self, old: Checked, new: Checked) -> bool:
        try:
            write_in_place(old, new.assessment.document.source)
        except TellError as error:
            self.problems.append(Problem(str(error)))
            return False
        self.written += 1
        return True


def _outcome(candidate: Candidate) -> str:
    if not candidate.text:
        return f"the model {candidate.objections[0].reason}"
    if candidate.objections:
        return f"rejected, since it {' and '.join(each.reason for each in candidate.objections)}"
    return "the best so far" if candidate.kept else "passed the guards, but no better"


def _show_diff(old: Checked, new: Checked) -> None:
    # `git apply` compares bytes, and a byte-order mark is among those of the first line.
    is_patch = not sys.stdout.isatty() and old.path.is_file()
    mark = "\ufeff" if is_patch and read_bytes(old.path).startswith(codecs.BOM_UTF8) else ""
    before, after = (mark + each.assessment.document.source for each in (old, new))
    echo(coloured(unified_diff(Path(os.path.relpath(old.path)).as_posix(), before, after)))
