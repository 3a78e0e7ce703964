"""One paragraph's rewrite, made with the same pipeline and settings as a check."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from tell_engine.assessment import Assessment
from tell_engine.errors import TellError
from tell_engine.rewriting.excerpt import excerpt_of
from tell_engine.rewriting.loop import Candidate, Revision, RewriteTools, findings_in, rejections, total_of
from tell_engine.text import Document, parse
from tell_models import ModelError
from tell_models.readers import meaning
from tell_server.check.checker import Checker
from tell_server.check.pipeline import Readers, plan
from tell_server.check.providers import DownloadNotice, notice_of
from tell_server.config.settings import Settings, format_for
from tell_server.output.terminal import counted
from tell_server.rewrite.client import VARIABLES, Endpoint, ask

REMINDER = "A model wrote this, so check it against what you meant."
WAITING = "waiting for your model"
"""The stage of progress that counts the rounds."""


def revision_of(
    document: Document, index: int, endpoint: Endpoint, checker: Checker, readers: Readers, path: Path | None
) -> Revision:
    """Ready to rewrite one block. Every version of it is scored by the same instruments, or none is."""

    def check(version: Document) -> Assessment:
        return readers.read_and_check(plan(version, checker, path).including(version.blocks[index]))

    def assess_candidate(version: Document) -> Assessment:
        assessment = check(version)
        if failures := readers.failures - failed_before:
            cause = failures.pop().message
            raise TellError(f"the rewrites can no longer be compared, since TELL is now {cause}")
        return assessment

    # This model is opened even where models are off, since no rewrite is offered without its check.
    if hub_ids := meaning.downloads():
        readers.progress(DownloadNotice(f"{notice_of(hub_ids)} Rewrites cannot do without it."), 0, 1)
    try:
        entailment = meaning.open_meaning(readers.progress)
    except ModelError as error:
        raise TellError(f"the meaning of a rewrite cannot be checked: {error}") from error
    original, failed_before = check(document), readers.failures
    return Revision(original, RewriteTools(partial(ask, endpoint), assess_candidate, entailment))


def gain_in_words(revision: Revision, index: int) -> str:
    old, new = revision.original, revision.current
    findings = f"from {counted(len(findings_in(old, index)), 'finding')} to {len(findings_in(new, index))}"
    scores = f"from {total_of(old, index):+.1f} to {total_of(new, index):+.1f}"
    return f"The paragraph goes {findings}, and its score {scores}."


def failure_in_words(candidates: Sequence[Candidate]) -> str:
    """Why none was kept. It quotes nothing that the model wrote."""
    missing = [each.reason for tried in candidates for each in tried.objections if each.guard == "no answer"]
    if len(missing) == len(candidates):
        return f"the model {missing[0]}"
    passed = sum(not candidate.objections for candidate in candidates)
    counts = rejections(candidates).most_common()
    guards = ", ".join(f"{guard} {count}" for guard, count in counts if guard != "no answer")
    parts = [f"the guards rejected {len(candidates) - passed - len(missing)} ({guards})"] if guards else []
    parts += [f"{len(missing)} never came (the model {missing[0]})"] if missing else []
    parts += [f"{passed} {'was' if passed == 1 else 'were'} no better than your text"] if passed else []
    return f"of the model's {counted(len(candidates), 'rewrite')}, {' and '.join(parts)}"


def suggest(
    readers: Readers,
    source: str,
    path: Path | None,
    language: str,
    settings: Settings,
    index: int,
    server: Mapping[str, object],
    prefix: str,
) -> tuple[str, str]:
    """For an editor's worker process: the excerpt's new source and a note for the writer, or a TellError.

    `prefix` stands before the name of a key of `server` in a message.
    """
    endpoint = Endpoint(server, {key: prefix + key for key in VARIABLES})
    document = parse(source, format=format_for(path, settings, language))
    revision = revision_of(document, index, endpoint, Checker(settings), readers, path)
    if not revision.rewrite(index, progress=partial(readers.progress, WAITING)):
        raise TellError(f"no rewrite is worth showing: {failure_in_words(revision.candidates[index])}")
    old, new = excerpt_of(document, index), revision.current.document.source
    return new[old.start : old.end + len(new) - len(source)], f"{gain_in_words(revision, index)} {REMINDER}"
