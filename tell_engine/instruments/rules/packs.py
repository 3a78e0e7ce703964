"""Rule packs, and how they are read from YAML."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

import regex

from tell_engine.evidence import Tell
from tell_engine.instruments.rules.phrases import Phrase
from tell_engine.text import OBJECT, Prose
from tell_engine.text.prose import Kind

SHIPPED = Path(import_module("tell_rulepacks").__path__[0])
DEFAULT_WEIGHT = 0.5
KINDS = get_args(Kind)
PLACEHOLDER = "{words}"

_LONGEST = 60
"""In characters. A longer match keeps its start and its end."""
_ELLIPSIS = " … "


@dataclass(frozen=True, eq=False)
class Rule:
    """`rulepacks/pack.schema.json` says what each field means."""

    tell: Tell
    template: str
    """The message with its placeholder, or empty if the message quotes nothing."""
    weight: float | None
    phrases: tuple[Phrase, ...]
    pattern: str | None
    cues: tuple[str, ...]
    structure: str | None
    unless: tuple[Phrase, ...]
    kinds: frozenset[str]
    except_in: frozenset[str]
    opens: str | None
    habit: bool
    needs_context: bool
    replacements: Mapping[str, str]
    suggestions: Mapping[str, str]
    safe_in: tuple[Phrase, ...]
    fires: tuple[str, ...]
    silent: tuple[str, ...]
    shipped: bool
    expected_in: frozenset[str] = frozenset()

    @property
    def id(self) -> str:
        return self.tell.id

    def headline(self, prose: Prose, start: int, end: int) -> str:
        """The message about one match, or empty if the rule's own message serves for every match."""
        return self.template and self.template.replace(PLACEHOLDER, _quoted(prose, start, end))

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        return regex.compile(self.pattern or "")

    @cached_property
    def marked_group(self) -> int:
        """The part of the pattern that is underlined."""
        return self.compiled.groupindex.get("tell", 0)


@dataclass(frozen=True, eq=False)
class Pack:
    name: str
    version: str
    description: str
    group: str
    measured: date
    half_life: int
    """In months."""
    rules: tuple[Rule, ...]
    innocent_in: tuple[str, ...] = ()
    """Registers in which people have good cause to write such things."""

    def age(self, today: date) -> int:
        """In whole months."""
        months = 12 * (today.year - self.measured.year) + today.month - self.measured.month
        return max(0, months - 1 if today.day < self.measured.day else months)

    def freshness(self, today: date) -> float:
        """The share of its weight that the pack still has. It falls because newer models lose old habits."""
        return float(0.5 ** (self.age(today) / self.half_life))


def shipped_data() -> list[Any]:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return [yaml.load(path.read_bytes(), loader) for path in sorted(SHIPPED.glob("*.yaml"))]


def shipped_pack(data: Mapping[str, Any]) -> Pack:
    """Skips validation for speed. The tests check the shipped packs against the schema."""
    return pack_from(data, shipped=True)


def pack_from(data: Mapping[str, Any], *, shipped: bool) -> Pack:
    return Pack(
        name=data["name"],
        version=str(data["version"]),
        description=data.get("description", ""),
        group=data.get("group", "wording"),
        measured=date.fromisoformat(str(data["measured"])),
        half_life=data["half_life_months"],
        rules=tuple(_rule(data, rule, shipped) for rule in data["rules"]),
        innocent_in=tuple(data.get("innocent_in", ())),
    )


def _rule(pack: Mapping[str, Any], data: Mapping[str, Any], shipped: bool) -> Rule:
    message, rationale, advice = (" ".join(data[key].split()) for key in ("message", "rationale", "advice"))
    phrases, unless, safe_in = (
        tuple(map(Phrase, data.get(key, ()))) for key in ("phrases", "unless", "safe_in")
    )
    # Without `such_as`, braces in a message are ordinary text, as they are in packs older than that key.
    template = message if "such_as" in data else ""
    if template:
        message = _about_any_wording(template, " ".join(data["such_as"].split()))
    shown = data.get("shown") or pack.get("shown", "always")
    return Rule(
        tell=Tell(f"{pack['name']}.{data['id']}", message, rationale, advice, shown=shown),
        template=template,
        weight=data.get("weight"),
        phrases=phrases,
        pattern=data.get("pattern"),
        cues=tuple(cue.lower() for cue in data.get("cues", ())),
        structure=data.get("structure"),
        unless=unless,
        kinds=frozenset(data.get("in", KINDS)),
        except_in=frozenset(data.get("except_in", ())),
        opens=data.get("opens"),
        habit=data.get("habit", False),
        needs_context=data.get("needs_context", False),
        replacements={old.lower(): new for old, new in data.get("replace", {}).items()},
        suggestions={old.lower(): new for old, new in data.get("suggest", {}).items()},
        safe_in=safe_in,
        fires=tuple(data["examples"]["fires"]),
        silent=tuple(data["examples"].get("silent", ())),
        shipped=shipped,
        expected_in=frozenset(data.get("expected_in", ())),
    )


def _quoted(prose: Prose, start: int, end: int) -> str:
    """The marked words in quotation marks, without their markup. Code is put back in its backticks."""
    text = prose.text[start:end]
    if OBJECT in text:
        code = {mark.start: f"`{mark.code}`" for mark in prose.marks if mark.kind == "code"}
        text = "".join(code.get(at, "…") if char == OBJECT else char for at, char in enumerate(text, start))
    # Many rules match the punctuation around their words, which would read oddly inside a sentence.
    words = " ".join(text.split()).lstrip(",;:— ").rstrip(",;:—. ")
    return f'"{_shortened(words or text)}"'


def _about_any_wording(template: str, typical: str) -> str:
    """The message as it reads in a list of rules, where no words have been marked."""
    subject = "Wording" if template.startswith(PLACEHOLDER) else "wording"
    return template.replace(PLACEHOLDER, f'{subject} such as "{typical}"')


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST:
        return text
    half = (_LONGEST - len(_ELLIPSIS)) // 2
    return text[: half + 1].rsplit(" ", 1)[0] + _ELLIPSIS + text[-half - 1 :].split(" ", 1)[-1]
