"""One version of a draft, checked."""

from dataclasses import replace
from pathlib import Path
from typing import Self

from tell_engine.assessment import Assessment
from tell_engine.evidence import Finding
from tell_engine.instruments.contract import MODELS
from tell_engine.remembered import remembered
from tell_engine.text import Document, parse
from tell_engine.text.formats import Format
from tell_server.check.batch import Checked
from tell_server.check.checker import Checker
from tell_server.check.pipeline import NOTHING, Known, Plan, check_with, plan
from tell_server.lsp.positions import Text
from tell_server.lsp.worker import NOT_DOWNLOADED
from tell_server.output.view import View

_BLOCKS_WORTH_KEEPING = 50


class Snapshot:
    def __init__(
        self, text: Text, path: Path | None, format: Format, checker: Checker, known: Known, last: Self | None
    ) -> None:
        """`last` keeps the unchanged blocks alive, and with them all that was measured on them."""
        self.text, self.checker, self.settings, self.known = text, checker, checker.settings, known
        alike = last if last and last.checker is checker else None
        self.document: Document = (
            alike.document if alike and alike.text is text else parse(text.source, format=format)
        )
        self.plan: Plan = plan(self.document, checker, path, background=True)
        fuller = (alike.fuller or alike.document) if alike else None
        is_fuller = fuller and len(fuller.blocks) >= len(self.document.blocks) + _BLOCKS_WORTH_KEEPING
        self.fuller: Document | None = fuller if is_fuller else None
        """An earlier version with far more blocks. They often come back, as when a fence is closed again."""
        earlier = (alike.plan, alike.assessment.context.readings) if alike else None
        self.assessment: Assessment = check_with(self.plan, known, earlier)
        # They are found here, since the loop that publishes them must not wait.
        _ = self.assessment.steps

    @remembered
    def view(self) -> View:
        return View(Checked(Path(), self.checker, self.assessment))

    @remembered
    def findings(self) -> list[Finding]:
        """With the passages and the next steps. A step is marked at the first word of its first place."""
        steps = [
            replace(self.at_first_word(step), headline=f"Next step: {step.headline or step.tell.message}")
            for step in self.assessment.steps
        ]
        return [*self.view.marks, *steps]

    def at_first_word(self, finding: Finding) -> Finding:
        words = self.text.source[finding.start : finding.end]
        first = words.split(maxsplit=1)[0]
        return replace(finding, end=finding.start + words.index(first) + len(first))

    @property
    def model_failure(self) -> str | None:
        request = self.plan.requests.get(MODELS)
        return self.known.get(request.provider, NOTHING).failure if request else None

    @property
    def download_size(self) -> str | None:
        """Of a download that the writer has yet to agree to."""
        failures = (self.known.get(each, NOTHING).failure or "" for each in self.plan.providers)
        return next((why.rpartition(", of ")[2] for why in failures if why.startswith(NOT_DOWNLOADED)), None)

    @remembered
    def provisional(self) -> bool:
        return self.plan.is_waiting(self.known)

    def findings_touching(self, start: int, end: int) -> list[Finding]:
        """The narrowest first: that is the one the writer is pointing at."""
        found = (finding for finding in self.findings if finding.start <= end and start <= finding.end)
        return sorted(found, key=lambda finding: finding.end - finding.start)

    def findings_at(self, offset: int) -> list[Finding]:
        return [finding for finding in self.findings_touching(offset, offset) if offset < finding.end]

    def block_at(self, offset: int) -> int | None:
        """The index of the block that holds or ends at this offset."""
        index = self.document.block_from(offset)
        return index if index >= 0 and offset <= self.document.blocks[index].span[1] else None
