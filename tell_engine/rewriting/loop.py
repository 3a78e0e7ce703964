"""Asks for rewrites of a paragraph, guards them, and keeps the best."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from tell_engine.assessment import Assessment
from tell_engine.errors import TellError
from tell_engine.evidence import Finding
from tell_engine.rewriting import prompt
from tell_engine.rewriting.excerpt import Excerpt, excerpt_of
from tell_engine.rewriting.facts import sure_names
from tell_engine.rewriting.guards import Meaning, Objection, objections
from tell_engine.rewriting.markup import Masked, hidden_characters, only_block_changed
from tell_engine.text import Document

ROUNDS, CANDIDATES = 3, 2

_COST_OF_A_FINDING = 0.5
"""Added to a paragraph's total, so that findings without a score, such as a long sentence, count too."""
_SMALLEST_GAIN = 0.25
_MOST_GROWTH = 1.5
_SPARE_CHARACTERS = 60


class NoAnswerError(TellError):
    """The server works, but this time the model wrote no whole answer. The message says why."""


@dataclass(frozen=True)
class RewriteTools:
    ask: Callable[[prompt.Messages], str]
    """Raises NoAnswerError, or another TellError if the server fails."""
    assess: Callable[[Document], Assessment]
    meaning: Meaning


@dataclass(frozen=True)
class Candidate:
    text: str
    objections: list[Objection]
    kept: bool = False
    """Whether it passed the guards and was better than the best before it."""


class Revision:
    """A document being rewritten. The guards always compare with the original, so drift cannot add up."""

    def __init__(self, original: Assessment, tools: RewriteTools) -> None:
        self.original, self.current, self.tools = original, original, tools
        self.candidates: dict[int, list[Candidate]] = {}
        """By the index of the block."""

    def rewrite(
        self,
        index: int,
        rounds: int = ROUNDS,
        candidates: int = CANDIDATES,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> bool:
        """Whether it found a better paragraph. It stops early once no finding is left there."""
        for done in range(rounds):
            progress(done, rounds)
            self.round(index, candidates)
            if self.current is not self.original and not findings_in(self.current, index):
                break
        progress(rounds, rounds)
        return any(candidate.kept for candidate in self.candidates[index])

    def round(self, index: int, candidates: int) -> None:
        """Asks for several rewrites of the best text so far, and says what was wrong with the last one."""
        tried, excerpt = self.candidates.setdefault(index, []), excerpt_of(self.current.document, index)
        rejected = [each for last in tried[-1:] for each in last.objections if each.guard != "no answer"]
        feedback = f"Your last rewrite {rejected[0].reason}. Do not do that again." if rejected else ""
        request = prompt.messages(excerpt, findings_in(self.current, index), feedback)
        for _ in range(candidates):
            try:
                tried.append(self._judge(excerpt, self.tools.ask(request)))
            except NoAnswerError as error:
                tried.append(Candidate("", [Objection("no answer", str(error))]))

    def _judge(self, excerpt: Excerpt, answer: str) -> Candidate:
        index = excerpt.index
        first = excerpt_of(self.original.document, index)
        old = Masked(first)
        if not (text := prompt.paragraph_in(answer, old.text)):
            return Candidate(answer, [Objection("form", "was not one whole paragraph")])
        if old.restored(text) in (old.restored(old.text), old.restored(Masked(excerpt).text)):
            return Candidate(text, [Objection("copy", "was only a copy of the paragraph")])
        if len(old.restored(text)) > _MOST_GROWTH * len(first.source) + _SPARE_CHARACTERS:
            return Candidate(text, [Objection("form", "was much longer than the paragraph")])
        if hidden_characters(text) - hidden_characters(old.text):
            return Candidate(text, [Objection("markup", "has control characters or invisible ones")])
        source = first.laid_out(old.restored(text), old.pieces)
        document = excerpt.replaced(source)
        if not only_block_changed(excerpt.document, document, index):
            return Candidate(text, [Objection("markup", "was no longer read as the same kind of paragraph")])
        new = Masked(Excerpt(document, index, excerpt.start, excerpt.start + len(source)))
        if found := objections(old, new, first.document.measure(sure_names), self.tools.meaning):
            return Candidate(text, found)
        assessment = self.tools.assess(document)
        if kept := is_better(assessment, self.current, index):
            self.current = assessment
        return Candidate(text, [], kept)


def findings_in(assessment: Assessment, index: int) -> list[Finding]:
    """With those that gave way to another, and each place in the block that a next step names."""
    start, end = assessment.document.blocks[index].span
    marked = (each for finding in assessment.findings for each in (finding, *finding.also))
    named = (
        replace(step, start=first, end=past, headline="")
        for step in assessment.steps
        for first, past in step.occurrences
        if start <= first < end
    )
    return [*(finding for finding in marked if finding.start < end and start < finding.end), *named]


def total_of(assessment: Assessment, index: int) -> float:
    return next((paragraph.total for paragraph in assessment.paragraphs_among([index])), 0.0)


def cost(assessment: Assessment, index: int) -> float:
    return total_of(assessment, index) + _COST_OF_A_FINDING * len(findings_in(assessment, index))


def is_better(new: Assessment, old: Assessment, index: int) -> bool:
    no_more_findings = len(findings_in(new, index)) <= len(findings_in(old, index))
    return no_more_findings and cost(new, index) <= cost(old, index) - _SMALLEST_GAIN


def rejections(candidates: Iterable[Candidate]) -> Counter[str]:
    """How many candidates each guard objected to. One candidate can count for several."""
    return Counter(objection.guard for candidate in candidates for objection in candidate.objections)
