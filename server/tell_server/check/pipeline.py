"""The two steps of every check: plan what must be read, then assess with whatever has been read.

The command line, the report and `tell eval` wait for the readings in between. An editor assesses at once,
and again as the readings arrive.
"""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tell_engine.assessment import Assessment
from tell_engine.errors import Problem, TellError
from tell_engine.instruments.registry import instruments
from tell_engine.providers import Provider, Reader, Readings, Request
from tell_engine.text import Block, Document
from tell_models import ModelError, Progress
from tell_models.store import unheard
from tell_server.check.checker import Checker
from tell_server.check.providers import ConfiguredProviders, notice_of, to_download

_NOT_YET = "it has not been read yet"
_STEPS_AT_ONCE = 64
"""With nobody typing, a provider gets this many of its steps between two reports of progress."""


@dataclass(frozen=True)
class Answers:
    """What one provider has read so far."""

    by_subject: Mapping[Any, Any] = field(default_factory=dict)
    failure: str | None = None
    """Why no more readings will come for now."""
    notices: frozenset[str] = frozenset()


Known = Mapping[Provider, Answers]

NOTHING = Answers()


@dataclass(frozen=True, eq=False)
class Plan:
    document: Document
    checker: Checker
    requests: Mapping[str, Request]
    """By the name of the instrument that made each."""
    skipped: Mapping[str, str]
    """Why other instruments have nothing to read."""
    problems: list[str]
    """Settings that the user has to correct."""

    def subjects(self, provider: Provider, *, optional: bool = False) -> list[Hashable]:
        """What the total needs from one provider. `optional` adds all else that it could read here."""
        own = [request for request in self.requests.values() if request.provider == provider]
        wanted = (subject for r in own for subject in (*r.subjects, *(r.places if optional else ())))
        return list(dict.fromkeys(wanted))

    def including(self, block: Block) -> "Plan":
        """The same plan, with this block read too if the token budget had left it out."""

        def wider(request: Request) -> Request:
            here = (subject for subject, place in request.places.items() if place.prose is block.prose)
            return replace(request, subjects=[*request.subjects, *here])

        return replace(self, requests={name: wider(request) for name, request in self.requests.items()})

    @property
    def providers(self) -> list[Provider]:
        return list(dict.fromkeys(request.provider for request in self.requests.values()))

    def is_waiting(self, known: Known) -> bool:
        """Whether the total may still change because readings are on their way."""
        pending = ((known.get(r.provider, NOTHING), r.subjects) for r in self.requests.values())
        return any(not said.failure and not said.by_subject.keys() >= {*needed} for said, needed in pending)


def plan(document: Document, checker: Checker, path: Path | None = None, *, background: bool = False) -> Plan:
    """The first step, which is quick enough for every keystroke. `background` leaves some cores free."""
    context, providers = checker.context, ConfiguredProviders(checker.settings, document, path, background)
    requests, skipped, problems = {}, {}, []
    for instrument in instruments():
        if instrument.request and context.choices.wants(instrument.name):
            try:
                request = instrument.request(document, context, providers)
            except TellError as error:
                problems.append(request := str(error))
            if isinstance(request, Request):
                requests[instrument.name] = request
            elif request:
                skipped[instrument.name] = request
    return Plan(document, checker, requests, skipped, problems)


def check_with(plan: Plan, known: Known, earlier: tuple[Plan, Readings] | None = None) -> Assessment:
    """The second step. `earlier` is of the text before an edit, whose readings fill in for a time."""
    old_requests, old_readings = (earlier[0].requests, earlier[1]) if earlier else ({}, {})
    readings: dict[str, Mapping[Any, Any] | str] = dict(plan.skipped)
    for name, request in plan.requests.items():
        answers, present = known.get(request.provider, NOTHING), {*request.subjects, *request.places}
        found = {subject: reading for subject, reading in answers.by_subject.items() if subject in present}
        old = old_readings.get(name, {})
        if old and not answers.failure and not isinstance(old, str):
            found = _carried_over(request, old_requests[name], old, present, found) | found
        readings[name] = found or answers.failure or _NOT_YET
    return plan.checker.check(plan.document, readings)


def _carried_over(
    request: Request, before: Request, old: Mapping[Any, Any], present: set[Any], found: Mapping[Any, Any]
) -> dict[Any, Any]:
    if not (carry_over := request.carry_over):
        return {}
    carried = {subject: reading for subject, reading in old.items() if subject in present}
    if len(carried) == len(old):
        return carried
    # Only a subject that the edit made can be what an old one has become.
    new = present.difference(before.subjects, before.places, found, carried)
    for gone in old.keys() - carried.keys():
        for subject in new:
            if (reading := carry_over(gone, old[gone], subject)) is not None:
                carried[subject] = reading
                new.remove(subject)
                break
    return carried


class Readers:
    """Has providers read, which is the slow part. Each stays open, and one that has failed is not retried."""

    def __init__(self, progress: Progress = unheard) -> None:
        self.progress = progress
        self._open: dict[Provider, Reader[Any, Any]] = {}
        self._failed: dict[Provider, Problem] = {}
        self._announced: set[Provider] = set()

    @property
    def problems(self) -> list[Problem]:
        notices = (notice for reader in self._open.values() for notice in reader.notices())
        return [*self._failed.values(), *(Problem(notice, fails=False) for notice in notices)]

    @property
    def failures(self) -> set[Problem]:
        return set(self._failed.values())

    def forget_failures(self) -> None:
        """For a server, whose user may have fetched a model or corrected a setting since the last request."""
        self._failed.clear()

    def open(self, provider: Provider) -> Reader[Any, Any]:
        """Raises TellError for a setting that is wrong, and ModelError for a model that cannot run here."""
        if provider not in self._open:
            self._announce([provider])
            self._open[provider] = provider.open(lambda *step: self.progress(*step), *provider.arguments)
        return self._open[provider]

    def read_and_check(self, plan: Plan) -> Assessment:
        """Waits for everything that the plan needs to be read."""
        return check_with(plan, self.read_together([plan]))

    def read_together(self, plans: Sequence[Plan]) -> Known:
        """What all of these plans need, so that short texts can share the models' batches."""
        providers = list(dict.fromkeys(provider for plan in plans for provider in plan.providers))
        # If the download is refused, each provider that needs it fails when it is opened.
        with suppress(ModelError):
            self._announce(providers)
        return {
            each: self._answers(each, [subject for plan in plans for subject in plan.subjects(each)])
            for each in providers
        }

    def _announce(self, providers: Sequence[Provider]) -> None:
        """One notice of everything that these providers are about to download."""
        hub_ids = [name for each in providers if each not in self._announced for name in to_download(each)]
        if hub_ids:
            self.progress(notice_of(list(dict.fromkeys(hub_ids))), 0, 1)
        self._announced.update(providers)

    def _answers(self, provider: Provider, subjects: Sequence[Any]) -> Answers:
        if provider not in self._failed:
            try:
                return Answers(self._read(provider, subjects))
            except Exception as error:  # A provider from another package may raise anything.
                fails = provider.required or not isinstance(error, ModelError)
                self._failed[provider] = Problem(f"checking without {provider.name}: {error}", fails)
        return Answers(failure=self._failed[provider].message.partition(": ")[2])

    def _read(self, provider: Provider, subjects: Sequence[Any]) -> dict[Any, Any]:
        reader, size, readings = self.open(provider), provider.step * _STEPS_AT_ONCE, {}
        for start in range(0, len(subjects), size):
            batch = subjects[start : start + size]
            for subject, reading in zip(batch, reader.read(batch), strict=True):
                readings[subject] = reading
                self.progress(provider.stage, len(readings), len(subjects))
        return readings
