"""Everything that a report says, before it takes a format."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath
from statistics import median

from tell_engine.attribution.answer import Attribution, attribute
from tell_engine.error_rate import Rate, worst_of
from tell_engine.errors import Problem, TellError
from tell_engine.evidence import Measure
from tell_engine.fusion import Band
from tell_engine.instruments.rules.packs import Pack
from tell_engine.vocabulary.audit import Audit
from tell_models import Progress
from tell_models.store import unheard
from tell_server.check.batch import Batch, Checked
from tell_server.check.pipeline import Readers
from tell_server.check.selection import Selection
from tell_server.check.vocabulary_audit import AUDITING, auditor_for
from tell_server.output.caseload import by_chance, limits_in_words, limits_of
from tell_server.output.view import Alert, View
from tell_server.report.fired import Fired, what_fired
from tell_server.workspace.files import absolute, common_folder

FIRST = 5
"""How many habits and files the report opens with."""


class Habit:
    """Each figure is the median over the files, since people's range depends on a text's length."""

    def __init__(self, found: Sequence[Measure]) -> None:
        self.rule, self.label, self.files = found[0].rule, found[0].label, len(found)
        self.median = median(each.value for each in found)
        self.low = median(each.low for each in found)
        self.high = median(each.high for each in found)
        self.beyond = sum(m.value > m.high if m.machine_is_high else m.value < m.low for m in found)
        """The files that are outside the range on the machine's side."""


@dataclass(frozen=True)
class Report:
    folder: Path
    """The nearest folder that holds all that was asked for."""
    documents: list[View]
    """The highest total first, and last those that were not weighed."""
    habits: list[Habit]
    attributions: Mapping[Path, Attribution]
    audit: Audit | None
    problems: list[Problem]

    @property
    def words(self) -> int:
        return sum(view.document.words for view in self.documents)

    @property
    def findings(self) -> int:
        return sum(len(view.findings) for view in self.documents)

    @property
    def bands(self) -> Counter[Band | None]:
        return Counter(view.band for view in self.documents)

    @property
    def passages(self) -> list[tuple[View, Alert]]:
        """The highest score first."""
        found = [(view, passage) for view in self.documents for passage in view.passages]
        return sorted(found, key=lambda pair: -pair[1].finding.llr)

    @property
    def false_positive_rate(self) -> Rate:
        return worst_of(view.rate for view in self.documents)

    @property
    def by_chance(self) -> str:
        return by_chance(self.false_positive_rate, len(self.documents) - self.bands[None])

    @property
    def limits(self) -> list[str]:
        return limits_in_words(map(limits_of, self.documents))

    @cached_property
    def fired(self) -> list[Fired]:
        return what_fired(self.documents)

    @property
    def families(self) -> dict[str, list[Path]]:
        """The files that are nearest to each family, the family with most first."""
        named = Counter(answer.family for answer in self.attributions.values() if answer.family)
        return {
            family: [path for path, answer in self.attributions.items() if answer.family == family]
            for family, _ in named.most_common()
        }

    @property
    def to_fix(self) -> list[Fired]:
        """The habits that add to a total."""
        return [fired for fired in self.fired if fired.stake][:FIRST]

    @property
    def to_open(self) -> list[View]:
        return [view for view in self.documents if view.fusion.band != "quiet" or view.passages][:FIRST]

    @property
    def packs(self) -> list[tuple[Pack, int, float]]:
        """Each pack in use, its age in months, and the share of its weight that it has kept."""
        contexts = (view.assessment.context for view in self.documents)
        days = {pack: context.today for context in contexts for pack in context.rulebook.packs}
        return list({p.name: (p, p.age(day), p.freshness(day)) for p, day in days.items()}.values())

    def name_of(self, path: PurePath) -> str:
        """From the report's folder, so that a report that is passed on tells nothing of the disk above it."""
        whole = absolute(Path(path))
        base = self.folder if whole.is_relative_to(self.folder) else whole.anchor
        return whole.relative_to(base).as_posix()


def gather(
    roots: Sequence[Path],
    selection: Selection,
    problems: Sequence[Problem] = (),
    progress: Progress = unheard,
    own_rates: Mapping[str, float] | None = None,
) -> Report:
    """`problems` are those of finding the files, and `own_rates` are for the vocabulary audit."""
    problems, views, attributions = list(problems), [], {}
    for result in Batch().check(selection, progress):
        if isinstance(result, Problem):
            problems.append(result)
            continue
        views.append(View(result))
        attributions[result.path] = _attribution(result, problems)
        result.assessment.compact()
    audit = None
    if views:
        progress(AUDITING, 0, 1)
        try:
            parsed = {view.path: view.document for view in views}
            auditor = auditor_for(parsed, selection.given, Readers(progress), problems.append, own_rates)
            audit = auditor.audit()
        except TellError as error:
            problems.append(Problem(f"no vocabulary audit: {error}"))
        progress(AUDITING, 1, 1)
    for view in views:
        view.document.compact()
    views.sort(key=lambda view: (not view.band, -view.fusion.total))
    attributions = {view.path: attributions[view.path] for view in views}
    folder = common_folder(roots)
    # As in `name_of`, the disk above the folder goes unsaid.
    told = (replace(p, message=p.message.replace(f"{folder}{os.sep}", "")) for p in problems)
    return Report(folder, views, _habits_of(views), attributions, audit, list(dict.fromkeys(told)))


def _habits_of(views: Iterable[View]) -> list[Habit]:
    """The habit that most files have comes first."""
    measured: dict[str, list[Measure]] = defaultdict(list)
    for row in (row for view in views for row in view.fusion.rows):
        for measure in row.evidence.measures:
            measured[measure.rule].append(measure)
    return sorted(map(Habit, measured.values()), key=lambda habit: -habit.beyond)


def _attribution(checked: Checked, problems: list[Problem]) -> Attribution:
    try:
        return attribute(checked.assessment)
    except TellError as error:
        problems.append(Problem(f"no attribution: {error}"))
        return Attribution("The profile's attribution weights could not be read.")
