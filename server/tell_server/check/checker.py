"""Wires the engine to its packs, profile and models. Every way in checks a text through here."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache, cached_property, lru_cache, partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from tell_engine.assessment import Assessment, all_tells, assess
from tell_engine.choices import Choices
from tell_engine.errors import TellError, unknown
from tell_engine.evidence import Finding, Suggestion, Tell
from tell_engine.instruments.contract import Context
from tell_engine.instruments.packs import rulebook_for
from tell_engine.instruments.registry import instruments
from tell_engine.instruments.rules.packs import SHIPPED, Pack, shipped_data
from tell_engine.passages import PASSAGE
from tell_engine.profile import load_profile
from tell_engine.providers import Readings
from tell_engine.text import Document
from tell_engine.text.formats import MARKUP
from tell_engine.text.tidy import tidy
from tell_engine.vocabulary import glossary
from tell_models import cache_dir
from tell_server.config import settings_file
from tell_server.config.profiles import SHIPPED_PROFILE, open_voice, own_space
from tell_server.config.settings import Settings, Severity
from tell_server.workspace.files import read_text
from tell_server.workspace.safe_write import write_atomically

if TYPE_CHECKING:
    from tell_engine.voice.own_voice import Voice

MAX_PACK_BYTES = 1_000_000
REMOVED = {"clarity.dense-sentence", "models.predictable", "probe.sentence"}
"""Rules of earlier releases. Settings and comments that name one are not mistaken."""
CERTAIN_WORDINGS = {
    "chatbot.citation-token": r".",
    "chatbot.as-an-ai": r"as an? |i('m| am) (just |only )?an ai (language model|assistant[,.])",
    "chatbot.knowledge-cutoff": r"(as of )?my (\w+ )?(knowledge|training) (cut-?off|update)",
    "chatbot.certainly": r"certainly! (here|below)",
    "chatbot.hope-this-helps": r"i hope this helps!",
    "chatbot.offer-more": r"would you like me to (elaborate|expand|dive|go)( further| deeper)? (on|into) any",
    "chatbot.refusal": r"i (can't|cannot) (assist with that( request)?\.|fulfill? (this|that) request)",
}
"""The chatbot leftovers that are nearly certain: how the text must read from the finding on, in lower case.

They are chosen, not fitted, so that they do not move with the weights or with a pack's age. A wording belongs
here only if a person has no reason to write it, even in a letter, a template or a code review.
"""
_LONGEST_WORDING = 200
_ONLY_WORDS = re.compile(r"[^\W_]+(?:(?:,? |['’-])[^\W_]+)*")
"""On one line, and without a character that any markup gives a meaning."""


class Checker:
    """All that one set of settings needs, loaded once. Raises TellError if they cannot be used at all."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.problems: list[str] = []
        """One line for each pack or voice that had to be left out, and for each switch that names nothing."""
        self.voice: Voice | None = None
        self._switches = dict(settings.rules)
        profile = load_profile(settings.profile or SHIPPED_PROFILE)
        allowed = tuple(tidy(term)[0] for term in settings.allow)
        switches = {name: switch != "off" for name, switch in settings.rules}
        if settings.fail_on_certain:
            # A fit can hide a rule, and that must not open the gate.
            switches |= dict.fromkeys(filter(Choices(switches).wants, CERTAIN_WORDINGS), True)
        choices = Choices(switches, allowed, settings.glossary)
        packs = self._packs()
        try:
            rulebook = rulebook_for(packs, profile, choices)
        except ValueError as error:
            origin = settings.file or settings_file.GIVEN
            raise TellError(f"{origin}: an allowed term cannot be used: {error}") from error
        # A gate that moved with the calendar would give one commit two results.
        today = settings.today or (profile.fitted if settings.gated else date.today())
        is_defined = partial(glossary.is_defined, settings.glossary) if settings.glossary else None
        self.context = Context(
            profile, rulebook, choices, today, token_budget=settings.token_budget, is_defined=is_defined
        )
        # The rules of a pack that was left out are not misspelt.
        if not self.problems:
            self.problems += self._unknown_switches()
        if settings.voice:
            self._take_voice(settings.voice)

    @cached_property
    def tells(self) -> dict[str, Tell]:
        return all_tells(self.context)

    @cached_property
    def names(self) -> set[str]:
        """Everything that can be switched: rules, packs and instruments."""
        of_instruments = ((instrument.name, *instrument.rows) for instrument in instruments())
        return self.finding_names.union(REMOVED, *of_instruments)

    @cached_property
    def finding_names(self) -> set[str]:
        """What a finding answers to, and so what can be selected or given a severity."""
        return {*self.tells, *(name.partition(".")[0] for name in self.tells)}

    def check(self, document: Document, readings: Readings | None = None) -> Assessment:
        """Without `readings`, only the instruments that need none take part. `pipeline` gathers them."""
        assessment = assess(document, replace(self.context, readings=readings or {}))
        findings = (_without_unsafe_edits(finding, document) for finding in assessment.findings)
        return replace(assessment, findings=[_marked_if_certain(finding, document) for finding in findings])

    def severity(self, finding: Finding) -> Severity:
        """It follows the evidence unless the settings say otherwise, and only they can make it an error."""
        for name in (finding.rule, finding.rule.partition(".")[0]):
            chosen = self._switches.get(name, "on")
            if chosen != "on" and chosen != "off":
                return chosen
        if self.settings.fail_on_certain and finding.certain:
            return "error"
        # An editor lists no hints, and these two must not be missed.
        if finding.tell is PASSAGE or finding.tell.shown == "as-step":
            return "information"
        if not finding.scored:
            return "information" if finding.rule.startswith(("note.", glossary.REPLACED.id)) else "hint"
        return "warning" if finding.llr >= 2 else "information"

    def no_rule(self, name: str, known: set[str]) -> str:
        """Why a name that is not among `known` will not do."""
        if name in self.names:
            return f'no finding goes by the name "{name}", so it can only be "on" or "off" in the settings'
        return unknown("rule", name, known)

    def _packs(self) -> list[Pack]:
        """A pack may share its name with an instrument, so that no new instrument can break an old pack."""
        packs = {pack.name: pack for pack in shipped_packs()}
        for path in dict.fromkeys(self.settings.packs):
            try:
                pack = read_pack_file(path)
                if pack.name in packs:
                    raise TellError(f'{path}: the name "{pack.name}" is taken; give this pack another')
                packs[pack.name] = pack
            except TellError as error:
                self.problems.append(str(error))
        return list(packs.values())

    def _take_voice(self, path: Path) -> None:
        try:
            self.voice = open_voice(path, own_space(self.settings.profile))
            self.context = replace(self.context, voice=self.voice)
        except TellError as error:
            self.problems.append(str(error))

    def _unknown_switches(self) -> Iterator[str]:
        for name, switch in self._switches.items():
            known = self.names if switch in ("on", "off") else self.finding_names
            if name not in known and name not in REMOVED:
                yield settings_file.about_rule(self.settings.file, name, self.no_rule(name, known))


def _without_unsafe_edits(finding: Finding, document: Document) -> Finding:
    """The rules judge an edit by Markdown's syntax, and another syntax can make it unsafe."""
    if finding.replacement is None and finding.suggestion is None:
        return finding
    block = document.blocks[document.block_from(finding.start)]
    is_risky = document.format in MARKUP and not _swaps_plain_words(finding, document)
    if document.format.is_code or not block.editable or is_risky:
        return replace(finding, replacement=None, suggestion=None)
    return finding


def _swaps_plain_words(finding: Finding, document: Document) -> bool:
    edit = finding.suggestion or Suggestion(finding.start, finding.end, finding.replacement or "")
    return all(map(_ONLY_WORDS.fullmatch, (document.source[edit.start : edit.end], edit.text)))


def _marked_if_certain(finding: Finding, document: Document) -> Finding:
    if wording := CERTAIN_WORDINGS.get(finding.rule):
        # Markup can stand between the words in the source, so the prose is read.
        block = document.blocks[document.block_from(finding.start)]
        start = block.forward(finding.start)
        if re.match(wording, block.prose.lower[start : start + _LONGEST_WORDING]):
            return replace(finding, certain=True)
    return finding


@cache
def shipped_packs() -> list[Pack]:
    """Kept as JSON, since their YAML is slow to read. A stale, damaged or read-only cache costs only time."""
    source = sha256(b"".join(path.read_bytes() for path in sorted(SHIPPED.glob("*.yaml")))).hexdigest()
    file = cache_dir() / "packs.json"
    with suppress(OSError, ValueError, LookupError, TypeError):
        return [Pack(each, shipped=True) for each in json.loads(file.read_bytes())[source]]
    data = shipped_data()
    with suppress(OSError, TellError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, json.dumps({source: data}, default=str).encode())
    return [Pack(each, shipped=True) for each in data]


def read_pack_file(path: Path) -> Pack:
    # Imported here, since most runs have no such pack and its libraries are slow to load.
    from tell_engine.instruments.rules.pack_files import read_pack

    # Prose has its accents composed, so a phrase must too.
    return read_pack(unicodedata.normalize("NFC", read_text(path, MAX_PACK_BYTES)), path)


def checker_cache() -> Callable[[Settings], Checker]:
    """One checker for each set of settings. It is made again when a file that it loaded has changed."""
    made = lru_cache(maxsize=32)(lambda settings, _stamps: Checker(settings))
    return lambda settings: made(settings, settings.stamps())
