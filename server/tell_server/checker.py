"""Wires the engine to its packs, profile and models. Every way in checks a text through here."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import tell_models
from tell_engine.assessment import Assessment, assess
from tell_engine.choices import Choices
from tell_engine.evidence import Finding
from tell_engine.instruments.contract import Context, ModelScores
from tell_engine.instruments.rules.packs import shipped_packs
from tell_engine.instruments.rules.weighing import rulebook_for
from tell_engine.profile import load_profile
from tell_engine.text import Document
from tell_server.settings import Settings, Severity

SHIPPED_PROFILE = Path(tell_models.__file__).parent / "weights"


class Checker:
    """All that one set of settings needs, loaded once."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        profile = load_profile(settings.profile or SHIPPED_PROFILE)
        choices = Choices({name: switch != "off" for name, switch in settings.rules}, settings.allow)
        rulebook = rulebook_for(shipped_packs(), profile, choices)
        self.context = Context(profile, rulebook, choices, settings.today or date.today())
        self.problems: list[str] = []
        """One line for each pack that had to be left out."""

    def assess(self, document: Document, models: ModelScores | str = "models are off") -> Assessment:
        """`models` holds the scores of `predictability.sample`'s paragraphs, or says why there are none."""
        return assess(document, replace(self.context, models=models))

    def severity(self, finding: Finding) -> Severity:
        """It follows the evidence unless the settings say otherwise, and only they can make it an error."""
        switches = dict(self.settings.rules)
        chosen = switches.get(finding.rule) or switches.get(finding.rule.partition(".")[0])
        if chosen is not None and chosen != "on" and chosen != "off":
            return chosen
        if not finding.scored:
            return "hint"
        return "warning" if finding.llr >= 2 else "information"
