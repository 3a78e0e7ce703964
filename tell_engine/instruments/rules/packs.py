"""Rule packs, and how they are read from YAML."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

import regex

from tell_engine.evidence import Tell
from tell_engine.instruments.rules.phrases import Phrase
from tell_engine.text import OBJECT, Prose, per_block
from tell_engine.text.prose import Kind

SHIPPED = Path(import_module("tell_rulepacks").__path__[0])
DEFAULT_WEIGHT = 0.5
KINDS = get_args(Kind)
PLACEHOLDER = "{words}"

_LONGEST = 60
"""In characters. A longer match keeps its start and its end."""
_ELLIPSIS = " … "


class Rule:
    """`rulepacks/pack.schema.json` says what each key of the data means."""

    def __init__(self, data: Mapping[str, Any], pack: Mapping[str, Any], shipped: bool) -> None:
        self.id, self.shipped = f"{pack['name']}.{data['id']}", shipped
        message, rationale, advice = (_one_line(data[key]) for key in ("message", "rationale", "advice"))
        # Without `such_as`, braces in a message are ordinary text, as they are in packs older than that key.
        self.template = message if "such_as" in data else ""
        """The message with its placeholder, or empty if the message quotes nothing."""
        if self.template:
            message = _about_any_wording(self.template, _one_line(data["such_as"]))
        shown = data.get("shown") or pack.get("shown", "always")
        self.tell = Tell(self.id, message, rationale, advice, shown=shown)
        self.weight: float | None = data.get("weight")
        self.phrases = tuple(map(Phrase, data.get("phrases", ())))
        self.pattern: str | None = data.get("pattern")
        self.cues: tuple[str, ...] = tuple(cue.lower() for cue in data.get("cues", ()))
        self.structure: str | None = data.get("structure")
        self.unless = tuple(map(Phrase, data.get("unless", ())))
        self.kinds = frozenset[str](data.get("in", KINDS))
        self.except_in = frozenset[str](data.get("except_in", ()))
        self.expected_in = frozenset[str](data.get("expected_in", ()))
        self.opens: str | None = data.get("opens")
        self.habit: bool = data.get("habit", False)
        self.needs_context: bool = data.get("needs_context", False)
        self.replacements: dict[str, str] = {old.lower(): new for old, new in data.get("replace", {}).items()}
        self.suggestions: dict[str, str] = {old.lower(): new for old, new in data.get("suggest", {}).items()}
        self.safe_in = tuple(map(Phrase, data.get("safe_in", ())))
        self.fires: tuple[str, ...] = tuple(data["examples"]["fires"])
        self.silent: tuple[str, ...] = tuple(data["examples"].get("silent", ()))

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        return regex.compile(self.pattern or "")

    @cached_property
    def marked_group(self) -> int:
        """The part of the pattern that is underlined."""
        return self.compiled.groupindex.get("tell", 0)


class Pack:
    def __init__(self, data: Mapping[str, Any], *, shipped: bool) -> None:
        self.name: str = data["name"]
        self.version = str(data["version"])
        self.description: str = data.get("description", "")
        self.group: str = data.get("group", "wording")
        self.measured = date.fromisoformat(str(data["measured"]))
        self.half_life: int = data["half_life_months"]
        """In months."""
        self.rules = tuple(Rule(rule, data, shipped) for rule in data["rules"])
        self.innocent_in: tuple[str, ...] = tuple(data.get("innocent_in", ()))
        """Registers in which people have good cause to write such things."""

    def age(self, today: date) -> int:
        """In whole months."""
        months = 12 * (today.year - self.measured.year) + today.month - self.measured.month
        return max(0, months - 1 if today.day < self.measured.day else months)

    def freshness(self, today: date) -> float:
        """The share of its weight that the pack still has. It falls because newer models lose old habits."""
        return float(0.5 ** (self.age(today) / self.half_life))


def shipped_data() -> list[Any]:
    """It is not validated, for speed. The tests check the shipped packs against the schema."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return [yaml.load(path.read_bytes(), loader) for path in sorted(SHIPPED.glob("*.yaml"))]


@per_block
def headline(prose: Prose, rule: Rule, start: int, end: int) -> str:
    """The message about one match, or empty if the rule's own message serves for every match."""
    return rule.template and rule.template.replace(PLACEHOLDER, _quoted(prose, start, end))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _quoted(prose: Prose, start: int, end: int) -> str:
    """The marked words in quotation marks, without their markup. Code is put back in its backticks."""
    text = prose.text[start:end]
    if OBJECT in text:
        code = {mark.start: f"`{mark.code}`" for mark in prose.marks if mark.kind == "code"}
        text = "".join(code.get(at, "…") if char == OBJECT else char for at, char in enumerate(text, start))
    # Many rules match the punctuation around their words, which would read oddly inside a sentence.
    words = _one_line(text).lstrip(",;:— ").rstrip(",;:—. ")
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
