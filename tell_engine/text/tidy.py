"""One spelling for text that reads the same, so that no instrument can see how a file was typed."""

import re
import unicodedata

from tell_engine.text.offsets import OffsetMap, substitute

OBJECT = "\ufffc"
"""Stands in the prose for code, math, an address, a citation or a template tag."""

ADDRESS = re.compile(rf"""\b(?:https?://|www\.)[^\s<>"{OBJECT}]*[^\s<>"'.,;:!?)\]{OBJECT}]""")
SURROGATE = re.compile(r"[\ud800-\udfff]")

_BLANKS = re.compile("[\u115f\u2800\u303f\u3164\uffa0\U00013441\U00013442\U00016fe4\U0001d159]")
"""Unicode calls these letters or symbols, but they are drawn as a gap."""
_PUNCTUATION = str.maketrans("‘’‚‛ʼ“”„‟‐‑", "'''''\"\"\"\"--")
_LOOK_ALIKES = str.maketrans(
    "аеорсухіјѕԁһԛԝӏАВЕКМНОРСТХУІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧɡαινρυϲϳհոսօɑıᴄᴏᴜᴠᴡᴢᎪᏴᏟᎠᎬᏀᎻᎫᏦᏞᎷᏢᏒᏚᎢᏙᎳᏃᎥ",
    "aeopcyxijsdhqwlABEKMHOPCTXYIJSoABEZHIKMNOPTYXgaivpucjhnuoaicouvwzABCDEGHJKLMPRSTVWZi",
)
_TRANSLATABLE = re.compile(f"[{''.join(map(chr, _PUNCTUATION | _LOOK_ALIKES))}]")
_SCRIPTS_WITH_TWINS = re.compile("[\u0370-\u058f\u13a0-\u13ff]")
_INVISIBLE = (
    "\u00ad\u034f\u061c\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f"
    "\ufeff\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)

_IN_TAG = r"(?:[^{}]|\{[^{}]*+\})"
_UNTIDY = re.compile(
    rf"""
      (?P<space> \s[\s{_INVISIBLE}]+ | [^\S ] | ^\s )
    | (?P<invisible> [{_INVISIBLE}]+ )
    | (?P<object>
          {ADDRESS.pattern}
        | \[ (?:[^\[\]@]{{0,80}}[\s-])? @[\w{{] [^\[\]]*+ \]  # Pandoc's [see @ash1999, p. 3; @birch2003]
        | \{{%-?\ *comment\ *-?%\}} [^{{]* \{{%-?\ *endcomment\ *-?%\}}
        | \{{{{2,3}} {_IN_TAG}*+ \}}\}}+  |  \{{% {_IN_TAG}* %\}}  |  \{{/\* [^{{}}]* \*/\}}
        | \{{ (?: :\ ?[.\#\w] [^{{}}]*+ | \#[\w-]++ | \w++(?:\.\w++)++ ) \}}
        | (?<!\$) \$\$ (?:(?![a-z]{3}[.,]\ )[^$])++ \$\$ (?!\$)
        # Pandoc's test for math, which prices fail: no space inside the signs, no digit after them.
        | (?<!\w) \$ (?![\s$]) [^$]+ (?<![\s(~/–-]) \$ (?!\w)
      )
    | (?P<composed> [^\s\u0300-\u036f][\u0300-\u036f]+ | […\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff] )
    """,
    re.VERBOSE,
)
_UNUSUAL = re.compile(rf"[^ -#%-?A-z|~—–→×§°·à-ÿ{OBJECT}]")
_UNCHANGED = OffsetMap()


def tidy(raw: str) -> tuple[str, OffsetMap]:
    """The text with straight quotes, single spaces and composed accents, and the map back."""
    if _looks_tidy(raw):
        return raw.rstrip(), _UNCHANGED
    raw = with_real_spaces(raw)
    if _TRANSLATABLE.search(raw):
        raw = raw.translate(_PUNCTUATION)
        latin = raw.translate(_LOOK_ALIKES)
        # Real Russian or Greek keeps many letters that have no Latin twin.
        if len(_SCRIPTS_WITH_TWINS.findall(latin)) < 0.2 * len(latin.encode("ascii", "ignore")):
            raw = latin
        if _looks_tidy(raw):
            return raw.rstrip(), _UNCHANGED
    text, offsets = substitute(raw, _UNTIDY, _replacement)
    return text.rstrip(), offsets


def with_real_spaces(text: str) -> str:
    """The text, at the same length, with a space for each character that only looks like one."""
    return text if text.isascii() else _BLANKS.sub(" ", text)


def _looks_tidy(raw: str) -> bool:
    """Most blocks need no work, and this says so far sooner than `_UNTIDY` would."""
    return not (_UNUSUAL.search(raw) or "  " in raw or raw.startswith(" ") or "://" in raw or "www." in raw)


def _replacement(match: re.Match[str]) -> str:
    match match.lastgroup:
        case "space":
            return " " if match.start() else ""
        case "object":
            return OBJECT
        case "composed":
            return unicodedata.normalize("NFKC", match[0].replace("\u034f", ""))
        case _:
            return ""
