"""What instruments report. The unit is the log-likelihood ratio (LLR) in nats; above 0 favours a machine."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

Shown = Literal["always", "usually", "with-evidence", "as-step"]
"""When the writer is told of a finding. The total is the same for all four.

- always: every one is marked.
- usually: it is marked, unless its sentence has a more useful finding.
- with-evidence: the same, but in a quiet document only inside a passage.
- as-step: it is never marked. All of its kind become one piece of advice for the whole document.
"""


@dataclass(frozen=True)
class Tell:
    """A kind of finding: what it is, why it reads as machine, and what to do about it."""

    id: str
    message: str
    rationale: str
    advice: str
    shown: Shown = field(default="always", kw_only=True)
    same_as: tuple[str, ...] = field(default=(), kw_only=True)
    """Rules about the same habit. Where the writer is told of one of them, this tell gives no step."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    """An edit that needs a reader's judgement. It may start before its finding, to change "a" to "an"."""

    start: int
    end: int
    text: str


class LazySpans(Sequence[tuple[int, int]]):
    """Acts as a tuple of spans, but finds them only when it is first read.

    A book can have thousands of uses of one habit, and an editor asks for them far less often than it checks.
    """

    def __init__(self, find: Callable[[], Iterable[tuple[int, int]]]) -> None:
        self._find = find

    @cached_property
    def _spans(self) -> tuple[tuple[int, int], ...]:
        return tuple(self._find())

    def __getitem__(self, index: Any) -> Any:
        return self._spans[index]

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(self._spans)

    def __bool__(self) -> bool:
        """A habit has at least one use, so asking need not find them."""
        return True

    def __len__(self) -> int:
        return len(self._spans)

    def __eq__(self, other: object) -> bool:
        return self._spans == other

    def __hash__(self) -> int:
        return hash(self._spans)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._spans,)


@dataclass(frozen=True, slots=True)
class Finding:
    """One place in the source. `start` and `end` count code points."""

    tell: Tell
    start: int
    end: int
    llr: float
    """What the first use of this tell in a text is worth. Repeats count for less."""
    scored: bool = True
    detail: str = ""
    """What was measured here, where the tell's message alone would not say."""
    replacement: str | None = None
    """Safe to put in place of the span, as it is."""
    suggestion: Suggestion | None = None
    """Offered in the editor, and never applied by `--fix`."""
    certain: bool = field(default=False, compare=False)
    """Whether `--fail-on-certain` stops it."""
    occurrences: Sequence[tuple[int, int]] = ()
    """For a habit that is not marked everywhere: the span of every use of it, in order, this one included."""
    headline: str = ""
    """Replaces the tell's message with one that quotes the marked words, so it holds the user's text."""
    expected: bool = False
    """Whether the wording is normal where it stands, as in a form. It still counts, but is not shown."""
    also: Sequence["Finding"] = field(default=(), compare=False)
    """The less useful findings of the same sentence, so that the writer can mend it in one go."""

    @property
    def rule(self) -> str:
        return self.tell.id

    @property
    def message(self) -> str:
        return f"{self.headline or self.tell.message} {self.detail}".rstrip()


class Search(NamedTuple):
    """Findings that can only become steps, and are not looked for until such a step is shown."""

    rule: str
    llr: float
    """Of each finding."""
    find: Callable[[], Iterable[Finding]]


class Measure(NamedTuple):
    """One figure for a whole text, with people's usual range."""

    rule: str
    label: str
    value: float
    low: float
    high: float
    machine_is_high: bool


@dataclass(frozen=True)
class Evidence:
    """One instrument's reading of a document."""

    instrument: str
    group: str
    """Instruments that measure much the same thing share a group, and discount each other."""
    llr: float
    rationale: str
    """Explains the LLR in terms that a reader can check, such as the measured value and the human range."""
    confidence: float = 1.0
    findings: Sequence[Finding] = ()
    by_block: Mapping[int, float] = field(default_factory=dict)
    """The LLR of single blocks, by their index in the document."""
    value: float | None = None
    """What was measured, for an instrument that measures one number."""
    measures: Sequence[Measure] = ()
    """The same for an instrument that measures several."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """How often each tell occurred, which for a habit is more than its findings show."""
    fact: str | None = None
    """A fact about the file's origin, such as a watermark. The cap limits its score, so it is shown too."""
    title: str = ""
    """The kind of evidence in a reader's words, where the instrument's name would say little."""
    asked_for: bool = False
    """Whether it runs only on request. Its figures are then shown even if it adds nothing."""
    searches: Sequence[Search] = ()


@dataclass(frozen=True)
class Figure:
    """A number that an instrument has measured on one paragraph."""

    value: float
    label: str
    """Its name and its value, as they are shown."""
    meaning: str


@dataclass(frozen=True)
class Abstention:
    """The reason why an instrument gave no score. It may still have findings."""

    instrument: str
    reason: str
    findings: Sequence[Finding] = ()
