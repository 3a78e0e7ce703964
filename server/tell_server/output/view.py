"""One view of a result. Each label, count and sentence is decided here, and outputs only lay it out.

Nothing is worked out until it is asked for, since an editor makes a view at every keystroke and shows little.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Generic, Literal, TypeVar

from tell_engine.added import Added
from tell_engine.error_rate import Rate, false_positive_rate, worst_of
from tell_engine.errors import Problem
from tell_engine.evidence import Evidence, Finding, Tell
from tell_engine.fusion import BANDS, FIRES_ABOVE, HOLD, PRIOR, Band, Row, odds_in_words
from tell_engine.instruments.registry import BUILT_IN, instruments
from tell_engine.paragraphs import weigh_paragraphs
from tell_engine.passages import Passage
from tell_engine.remembered import remembered
from tell_server.check.batch import Checked
from tell_server.check.fixes import safe_replacement
from tell_server.check.gates import Outcome
from tell_server.output.place import Place, listed, place_of
from tell_server.output.terminal import counted

T = TypeVar("T")

Detail = Literal["summary", "brief", "usual", "all", "everything"]
"""A line for each file, its heaviest findings, what fits a screen, every finding, or also the arithmetic."""

CAUTION = "This is evidence, never a verdict."
NOT_PROOF = (
    "TELL is a program that compares a text's wording with that of people and of AI language models. It "
    "cannot tell who wrote a text, and it is sometimes wrong. A high result is a reason to read the text and "
    "to ask its writer. It is never proof."
)
"""The caution for a reader who has never heard of TELL."""
NOT_WEIGHED = "not weighed"
NEXT_STEPS = "Next steps for the whole document"
PARTLY_READ = "some text was left out"
SCALE = (
    "TELL scores evidence as a log-likelihood ratio (LLR). An LLR of +1 means that models write something "
    "2.7 times as often as people do, and +3 means about 20 times as often. Below zero, people write it "
    "more often than models do."
)
COLUMNS = ("LLR", "confidence", "weight", "discount", "adds")
"""The headings of a row's `figures`."""
HELD = f"held at {HOLD:g} because it rests too much on one kind of evidence"
STARTING = "starting assumption, not added to the total"
KINDS = {
    "stock wording": "words and phrases that models overuse",
    "a language model's reading": "how a small model, run on this computer, rates the style",
    "phrasing": "the mix of common words and punctuation",
    "layout": "bold type, lists, headings and the lengths of paragraphs",
    "rhythm": "the lengths of sentences, their punctuation and the variety of words",
    "predictability": "how easily a small model guesses each next word",
}
"""What each kind of evidence measures, by its title."""
BAND_STARTS = "Mild starts at {mild:g}, elevated at {elevated:g} and strong at {strong:g}.".format(**BANDS)
NOTHING = 0.005
"""Less than this prints as zero."""

_HOW_IT_READS: dict[Band, str] = {
    "quiet": "Little of it reads like a model's writing.",
    "mild": "Models write like this somewhat more often than people do.",
    "elevated": "Models write like this much more often than people do.",
    "strong": "Models write like this far more often than people do.",
}
_PLACES_OF_A_STEP = 30
_FIRST_SENTENCE = re.compile(r'(?:"[^"]*+"|[^".]|\.(?! ))*+\.')


class Alert:
    """A finding, a passage or a next step, with all that any output shows of it."""

    def __init__(self, view: "View", finding: Finding) -> None:
        self.finding, self.rule = finding, finding.rule
        self.place = place_of(view.document, finding.start, finding.end)
        self.severity = view.checked.checker.severity(finding)
        self.score = signed(finding.llr, 1) if finding.scored else "not scored"
        self.fault = view.fault(finding.tell, finding.headline)
        """What is wrong, without the advice."""
        self.detail = finding.detail
        """What was measured in this document."""
        self.advice = finding.tell.advice
        self.also = [f"Also here: {fault} {advice}" for fault, advice in view.others(finding).items()]
        """Each other fault of the same sentence, with its own advice. These follow `advice`."""
        self.replacement = safe_replacement(finding, view.checked)
        """What `--fix` would put there."""

    @property
    def problem(self) -> str:
        return f"{self.fault} {self.detail}".rstrip()

    @property
    def remedy(self) -> str:
        """The advice and the replacement in one, for an output that cannot make the edit."""
        words = self.finding.replacement
        return f"{self.advice} Try “{words}”." if words else self.advice

    @property
    def uses(self) -> list[Place]:
        """Every use of a habit that is marked only once."""
        return [place_of(self.place.document, *span) for span in self.finding.occurrences]

    @property
    def instruction(self) -> str:
        """What to do for a next step, and where."""
        return f"{self.advice} See {listed(self.uses, _PLACES_OF_A_STEP)}."

    @property
    def pointer(self) -> str:
        """What an output puts before the message where it can point at the file but not into it."""
        return f"{self.place.extent.capitalize()}, “{self.place.words(80)}”: " if self.place.part else ""


class View:
    """One document's result. `detail` and `only_lines`, which count from 0, say how much was asked for."""

    def __init__(
        self, checked: Checked, detail: Detail = "usual", only_lines: Container[int] | None = None
    ) -> None:
        self.checked, self.detail, self.only_lines = checked, detail, only_lines
        self.path, self.assessment, self.added = checked.path, checked.assessment, checked.added
        self.document, self.fusion = self.assessment.document, self.assessment.fusion
        self.band = self.fusion.band if self.fusion.rows else None
        """None where nothing was weighed. The total is then 0, but the text must never be called quiet."""

    @property
    def result(self) -> str:
        return f"{self.band} {signed(self.fusion.total)}" if self.band else NOT_WEIGHED

    @property
    def how_it_reads(self) -> str:
        """Empty beside a fact such as a watermark, because the total is then not about style alone."""
        if not self.band or self.assessment.facts:
            return ""
        if self.band == "quiet" and self.added and self.added.stands_out:
            return "As a whole it does not read like a model's writing, but its new text does."
        if self.band == "quiet" and self.assessment.passages:
            return "As a whole it does not read like a model's writing, but part of it does."
        return _HOW_IT_READS[self.band]

    @property
    def odds(self) -> str:
        return f"The evidence {odds_in_words(self.fusion.total)}."

    @property
    def rate(self) -> Rate:
        return false_positive_rate(self.assessment)

    @property
    def remarks(self) -> list[str]:
        """The sentences that must stand beside the band, because it would mislead without them."""
        return [*self.assessment.facts, *self.document.left_out]

    @property
    def short_remarks(self) -> list[str]:
        """The same for a list of files or an editor's lens, where the full sentences are one click away."""
        remarks = [standing_out(len(self.assessment.passages))] if self.assessment.passages else []
        remarks += self.assessment.facts
        return [*remarks, PARTLY_READ] if self.document.left_out else remarks

    @remembered
    def findings(self) -> list[Alert]:
        return [Alert(self, finding) for finding in self.assessment.findings]

    @remembered
    def passages(self) -> list[Alert]:
        return [Alert(self, self._as_finding(passage)) for passage in self.assessment.passages]

    @remembered
    def next_steps(self) -> list[Alert]:
        return [Alert(self, step) for step in self.assessment.steps]

    @remembered
    def first_step(self) -> list[Alert]:
        """The same as `next_steps[:1]`, and far quicker."""
        return [Alert(self, step) for step in islice(self.assessment.find_steps(), 1)]

    @property
    def alerts(self) -> list[Alert]:
        return [*self.findings, *self.passages]

    @property
    def marks(self) -> list[Finding]:
        """What the alerts are made from, for an editor, which needs an alert only under the pointer."""
        return [*self.assessment.findings, *map(self._as_finding, self.assessment.passages)]

    def message(self, finding: Finding) -> str:
        """Every fault of the sentence and no advice, for a list such as an editor's."""
        parts = self.fault(finding.tell, finding.headline), finding.detail, self.also(finding)
        return " ".join(filter(None, parts))

    def also(self, finding: Finding) -> str:
        return f"Also here: {' '.join(self.others(finding))}" if finding.also else ""

    def fault(self, tell: Tell, headline: str = "") -> str:
        """A tell's message, or a finding's headline, without the advice in short that follows the fault.

        Nothing is cut from a rule that did not come with TELL, since its message may go on to say anything.
        """
        message, first = headline or tell.message, _FIRST_SENTENCE.match(tell.message)
        if not first or tell.id in self._added_rules:
            return message
        return message.removesuffix(tell.message[first.end() :])

    @property
    def steps(self) -> list[Row]:
        """The rows that move the total."""
        return [row for row in self.fusion.rows if abs(row.contribution) >= NOTHING]

    @property
    def footings(self) -> list[tuple[str, str]]:
        """The lines below the rows of the table, each with its figure."""
        fusion = self.fusion
        held = [("sum", fusion.sum), (HELD, fusion.total - fusion.sum)] if fusion.held else []
        return [(name, signed(value)) for name, value in (*held, ("total", fusion.total), (STARTING, PRIOR))]

    @property
    def kinds(self) -> dict[str, float]:
        """What each kind of evidence adds, the most first."""
        by_title: dict[str, float] = defaultdict(float)
        for row in self.steps:
            by_title[title_of(row.evidence)] += row.contribution
        return dict(sorted(by_title.items(), key=lambda item: -item[1]))

    @property
    def sum_in_words(self) -> str:
        """No-break spaces keep each figure with its name."""
        terms = ", ".join(f"{title}\xa0{signed(adds)}" for title, adds in self.kinds.items())
        held = f", {HELD}" if self.fusion.held else ""
        return f"The total adds up as {terms} =\xa0{signed(self.fusion.sum)}{held}."

    def notes(self, *, in_full: bool = True) -> Iterator[str]:
        """What did not weigh the text, and why. The models' share is given if it is a part, or `in_full`."""
        by_reason = defaultdict(list)
        for abstention in self.assessment.abstentions:
            by_reason[abstention.reason].append(abstention.instrument)
        for reason, names in by_reason.items():
            which = f" ({', '.join(names)})" if self.band or len(by_reason) > 1 else ""
            yield f"Not weighed{which}: {reason}."
        read, paragraphs = self.assessment.sampled or (0, 0)
        share = f"The models read {read} of {counted(paragraphs, 'paragraph')}"
        if read < paragraphs:
            yield f"{share}, so they could miss a passage in the others; `tell check --full` reads them all."
        elif in_full and paragraphs:
            yield f"{share}."

    @remembered
    def reasons(self) -> dict[int, str]:
        """What raised and what lowered the score of each block. Each kind of evidence is weighed alone."""
        by_title = defaultdict(list)
        for row in self.fusion.rows:
            if row.evidence.by_block:
                # The row's confidence is for the whole document. Paragraphs have confidences of their own.
                by_title[title_of(row.evidence)].append(replace(row.evidence, confidence=1))
        weights: dict[int, dict[str, float]] = defaultdict(dict)
        for title, evidence in by_title.items():
            totals = weigh_paragraphs(self.document, self.assessment.context, evidence)
            for block, total in enumerate(totals.tolist()):
                if abs(total) > FIRES_ABOVE:
                    weights[block][title] = total
        return {block: _raised_and_lowered(own) for block, own in weights.items()}

    def stakes(self) -> dict[Tell, float]:
        """What fixing each tell's findings would roughly take off a total that is not quiet. It orders lists.

        An instrument's contribution is shared among its findings, and a rule's repeats are worth under two.
        """
        shown = {(finding.rule, finding.start) for finding in self.assessment.findings}
        stakes: dict[Tell, float] = defaultdict(float)
        for row in self.fusion.rows if self.fusion.band != "quiet" else ():
            findings = [f for f in row.evidence.findings if f.scored and (f.rule, f.start) in shown]
            counts = Counter(finding.rule for finding in findings)
            worth = [(f, f.llr * (2 - 1 / counts[f.rule]) / counts[f.rule]) for f in findings]
            if row.contribution > 0 and (whole := sum(part for _, part in worth)) > 0:
                # An instrument may weigh more than its findings show, and fixing them leaves that part.
                for finding, part in worth:
                    stakes[finding.tell] += min(row.contribution, whole) * part / whole
        return stakes

    def others(self, finding: Finding) -> dict[str, str]:
        """The fault of each finding that gave way to this one, and its advice without the example."""
        return {self.fault(o.tell, o.headline): o.tell.advice.split(" For example")[0] for o in finding.also}

    def _as_finding(self, passage: Passage) -> Finding:
        place = place_of(self.document, passage.start, passage.end)
        verb = "stands" if place.extent == place.name else "stand"
        where = f"{place.extent} {verb}".capitalize()
        if place.unit in ("page", "cell"):
            where = f"A passage in {place.extent} stands"
        return replace(passage.finding, detail=f"{where} out, with a score of {signed(passage.total, 1)}.")

    @remembered
    def _added_rules(self) -> set[str]:
        packs = self.checked.checker.context.rulebook.packs
        from_packs = {rule.id for pack in packs for rule in pack.rules if not rule.shipped}
        return from_packs | {tell.id for added in instruments()[len(BUILT_IN) :] for tell in added.tells}


@dataclass(frozen=True)
class Run(Generic[T]):
    """A check of several files. Each outcome holds the part that the format made of its file."""

    outcomes: Sequence[Outcome[T]]
    stops: Sequence[str]
    """A line for each gate that was reached."""
    problems: Sequence[Problem]
    detail: Detail
    advice: Sequence[str] = ()
    """How to pass those gates and keep the text."""
    added: Added | None = None
    """The new text of all the files, taken together."""
    files: Sequence[Path] = ()
    """All that were to be checked."""
    earlier: Collection[str] = ()
    """What the format says that it has printed already, before a download."""

    @property
    def unread(self) -> dict[Path, str]:
        """The files that have no outcome, each with the cause."""
        read = {outcome.path for outcome in self.outcomes}
        causes = dict(problem.message.partition(": ")[::2] for problem in self.problems)
        return {file: causes.get(str(file), "see the errors") for file in self.files if file not in read}

    @property
    def parts(self) -> list[T]:
        return [outcome.shown for outcome in self.outcomes]

    @property
    def rate(self) -> Rate:
        return worst_of(outcome.rate for outcome in self.outcomes)

    @property
    def rates_in_words(self) -> str:
        """New text is weighed against a bar of its own, so it has its own rate."""
        of_added = [self.added.rate[1]] if self.added and self.added.band else []
        return " ".join(dict.fromkeys([self.rate[1], *of_added]))


def signed(value: float, places: int = 2) -> str:
    """Zero has no sign."""
    return f"{value:+.{places}f}" if round(value, places) else f"{0:.{places}f}"


def habit_of(tell: Tell) -> str:
    """Where one rule covers several habits, each has a name besides the rule's id."""
    name = getattr(tell, "name", None)
    return f"{tell.id}/{name}" if name else tell.id


def title_of(evidence: Evidence) -> str:
    return evidence.title or evidence.instrument


def explained(title: str) -> str:
    return f"{title} ({KINDS[title]})" if title in KINDS else title


def figures(row: Row) -> tuple[str, ...]:
    llr, confidence = signed(row.evidence.llr), f"{row.evidence.confidence:.2f}"
    return llr, confidence, signed(row.weight), f"{row.discount:.2f}", signed(row.contribution)


def added_in_words(added: Added) -> str:
    """Such as "added 500 words: elevated +4.85"."""
    result = f"{added.band} {signed(added.total)}" if added.band else NOT_WEIGHED
    return f"added {counted(added.words, 'word')}: {result}" if added.words else "no new text"


def standing_out(passages: int) -> str:
    return "1 passage stands out" if passages == 1 else f"{passages} passages stand out"


def number_of_findings(count: int) -> str:
    return counted(count, "finding") if count else "no findings"


def _raised_and_lowered(weights: dict[str, float]) -> str:
    heaviest_first = sorted(weights, key=lambda title: -abs(weights[title]))
    sides = {
        "Raised": [title for title in heaviest_first if weights[title] > 0],
        "Lowered": [title for title in heaviest_first if weights[title] < 0],
    }
    return " ".join(f"{verb} by {' and by '.join(titles)}." for verb, titles in sides.items() if titles)
