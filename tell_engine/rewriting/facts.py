"""The numbers, names and qualifiers in a paragraph's prose, each in a form that can be compared."""

import re
from collections.abc import Collection, Iterator

import simplemma

from tell_engine.small_words import GRAMMAR, SMALL_WORDS
from tell_engine.text import Document, Prose, per_block
from tell_engine.text.prose import WORD

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty""".split()
_TENS = "thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "fourth fifth sixth seventh eighth ninth tenth".split()
_AMOUNTS = "hundred thousand million billion trillion dozen half quarter twice double triple".split()
_IN_DIGITS = {word: str(value) for value, word in enumerate(_SMALL)}
_IN_DIGITS |= {word: f"{value}0" for value, word in enumerate(_TENS, 3)}
_IN_DIGITS |= {"first": "1st", "second": "2nd", "third": "3rd"}
_IN_DIGITS |= {word: f"{value}th" for value, word in enumerate(_ORDINALS, 4)}
_UNIT_NAME = re.compile(
    r"""(?:pico|nano|micro|milli|centi|deci|kilo|mega|giga|tera)\w+ | degree|celsius|fahrenheit
    | second|minute|hour|day|night|week|month|year|decade|century|bit|byte|gram|tonne|ounce|pound|lit(?:re|er)
    | gallon|pint|met(?:re|er)|inch|foot|yard|mile|acre|hectare|watt|volt|cent|dollar|euro|percentage""",
    re.VERBOSE,
)
"""The entailment model compares any other noun after a number."""
_NUMBER = re.compile(
    rf"""(?<![\w.]) (?P<sign> (?:[-+−–±<>≤≥~] | (?i:minus|negative)\ )? [$€£¥₹]? )
    (?P<figure>
        \.?\d+ (?:[.,:/]\d+)* | [¼½¾⅓⅔]
      | (?i:{"|".join(_IN_DIGITS)})\b | (?i:{"|".join(_AMOUNTS)})(?=[sd]?\b)[sd]?
    )
    (?P<suffix> [^\W\d]\w* (?:/\w+)* )?
    (?= [ -]? (?P<next> % | °\ ?[CF]? | [ap]\.m | [^\W\d]+ (?:/\w+)* ) )?""",
    re.VERBOSE,
)
_NOT_A_COUNT = re.compile(
    r"\b(?:(?:no|the|this|that|which|each|any|every) ones?|ones|one(?:'s| of| another)|(?<!the )first)\b",
    re.IGNORECASE,
)

_NAME_OR_WORD = re.compile(r"(?:(?<!\S)--?(?=[a-z]))?\w+(?:[._/@']\w+)*(?:\+\+|#)?")
_IDENTIFIER = re.compile(r"^-|\w[_@]\w|\w\w\.\w\w|\w/\w+/\w|[a-z]\d", re.IGNORECASE)
_OPENS_A_CLAUSE = re.compile(r"""(?:^|[.!?:]["')]* |[—–] ?)[^\w]*$|["'(]$""")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|St)\. $")
_ENDING = re.compile(r"'(?:s|re|ve|ll|d|m)$")

_QUALIFIERS = {
    "must|shall|ha(?:ve|s|d) to|required": r"need\w*|requir\w+|necessary|essential|crucial|vital|mandatory",
    "should|ought|advised|encouraged|recommended": (
        r"(?:recommend|advi[sc]|urg|suggest)\w*|best|important|vital"
    ),
    "may|might|could|perhaps|possibly": r"can|cannot|maybe|potential\w*|possib\w+|allow\w*|permi\w+|able",
    "can": (
        r"may|might|could|cannot|right|\w*ab(?:le|ilit)\w*|(?:allow|enabl|let|empower|permit|help|possib)\w*"
    ),
    "probably|likely|expected|expects?": r"probable|should|(?:anticipat|project|forecast|predict)\w*",
    r"(?:plan|aim|intend|hope)\w* to": r"(?:plan|aim|intend|hop|want|seek|goal|design|mean|tr[yi])\w*",
    "suggests?|seems?|apparently|reportedly|allegedly": r"may|(?:suggest|seem|appear|indicat|point|alleg)\w*",
    r"usually|typically|generally|normally|tend\w* to": "most|mostly|often|typical|usual|in general",
    "largely|mostly|mainly|primarily": (
        r"most|main|chief\w*|primary|predominant\w*|barely|hardly|almost|nearly"
    ),
    "partly|partially|slightly|somewhat": r"part|partial|slight|little|bit|small|(?:marginal|modest)\w*",
    "according to|(?:contend|alleg|argu|claim)(?:e?s|ed) that": (
        r"sa(?:ys?|id)|f[io]u?nds?|shows?|(?:report|stat|argu|claim)\w*"
    ),
    "prove[sd]|show(?:s|ed)|confirm(?:s|ed)": (
        r"f[io]u?nds?|(?:prov|show|confirm|reveal|demonstr|highl|unders)\w*"
    ),
    "often|frequently": "many|common|commonly|regularly|frequent",
    "sometimes|occasionally": "some|at times|occasional",
    "always": r"every\w*|each|whenever|all|constantly|consistently|invariably",
    r"(?<!the )(?<!at )most(?= of| \w+s\b)|majority": "most|mostly|mainly|largely|usually",
    r"approximately|roughly|(?:about|around)(?= \W?\d)": "about|around|some|estimated",
    "almost|nearly": "virtually|close to|just under",
    "at least|no (?:less|fewer) than": "minimum|or (?:more|older|over|above|later|higher)",
    r"at most|no more than|up to(?= \W?\d)": r"maximum|up to|or (?:less|fewer)|exceed|limit\w*|capped",
    "(?<!not )only|solely|exclusively": "just|alone|unless|limited|restricted|reserved|mere|merely|sole",
    "because|due to": r"since|as|so|by|thanks|owing|why|led|made|(?:caus|result|lead|driv|mak)\w*",
    "(?:associat|correlat|link)ed (?:with|to)": r"(?:associat|correlat|link|relat|connect|tie|tend)\w*",
    "evidence|risks?|chances?": (
        r"signs?|proof|data|odds|likel\w+|danger\w*|threat\w*|opportunit\w+|may|could"
    ),
    "(?:not|never) (?:required|obliged)|need not|(?:not|\\w+n't) (?:have|need) to": (
        "optional|voluntary|no need"
    ),
    "or": "nor|either|otherwise|whether|alternatively",
    r"(?<!up )to(?= \W?\d)": r"(?<=\d)[-–](?=\d)|between|until|through|reach\w*|hit|at|now",
    "growth": r"gr[eo]w\w*|(?:increas|ris|expan|climb|gain)\w*|rose|up",
    "despite|although|though": "but|yet|still|however|while|whereas|even|regardless|spite|nevertheless",
}
"""English has few ways to say how sure, how often, how exactly or why, and the model confuses them.

For each word on the left that one text has, the other needs a word from the same row.
"""


def numbers(prose: Prose) -> list[str]:
    """With signs and units, whose case matters: 5 mW is not 5 MW. "Five percent" and "5%" are the same."""
    text = re.sub(r"per ?cent\b", "%", _NOT_A_COUNT.sub("it", prose.text))
    return [_number(match) for match in _NUMBER.finditer(text)]


def _number(match: re.Match[str]) -> str:
    figure = match["figure"].lower()
    figure = re.sub(r",(?=\d{3}\b)", "", _IN_DIGITS.get(figure, _lemma(figure)))
    sign = re.sub(r"(?i)minus |negative |[−–]", "-", match["sign"])
    unit = match["suffix"] or _unit(match["next"] or "")
    return sign + figure + (unit if unit in ("", "st", "nd", "rd", "th") else f" {unit}")


def _unit(word: str) -> str:
    """A symbol as it is written, or the lemma of a unit's name. Any other word gives an empty string."""
    # An acronym is guarded as a name.
    if word in GRAMMAR | SMALL_WORDS or re.fullmatch("[A-Z]{3,}", word):
        return ""
    if len(word) < 3 or word[1:] != word[1:].lower() or not re.search("[aeiouy]", word.lower()):
        return word.replace(" ", "")
    if _UNIT_NAME.fullmatch(name := _lemma(word.lower())):
        return name
    return "" if simplemma.is_known(word, "en") else word


def kind_of_number(number: str) -> str:
    """Numbers of different kinds cannot be mistaken for each other, so they may change places."""
    return "year" if re.fullmatch(r"(?:19|20)\d\d", number) else re.sub(r"[-\d.,]", "", number)


def changed_qualifiers(old: str, old_without_padding: str, new: str) -> Iterator[str]:
    for words, others in _QUALIFIERS.items():
        for verb, one, other in (("lost", old_without_padding, new), ("added", new, old)):
            found = re.findall(rf"(?i)\b(?:{words})\b", one)
            if len(found) > len(re.findall(rf"(?i)\b(?:{words}|{others})\b", other)):
                yield f'{verb} the qualifier "{found[0]}"'


def substance(text: str) -> list[str]:
    """The lemmas of the words that say what a text is about."""
    return [_lemma(word) for word in WORD.findall(text.lower()) if word not in SMALL_WORDS]


def names(prose: Prose, known: Collection[str]) -> list[str]:
    """In the order of their first mention. `known` holds the names that the document is sure to have."""
    possible = _possible_names(prose)
    found = (word for word, sure in possible if sure or word in known or not _is_ordinary_word(word.lower()))
    return list(dict.fromkeys(found))


def sure_names(document: Document) -> set[str]:
    """Headings and table cells are left out, since they may give every word a capital."""
    running = (block.prose for block in document.blocks if block.prose.kind in ("paragraph", "item"))
    return {word for prose in running for word, sure in _possible_names(prose) if sure} - {
        word.capitalize() for block in document.blocks for word in _lower_case_words(block.prose)
    }


def mentions(prose: Prose) -> list[str]:
    """Every word or name, in lower case and without a possessive ending."""
    return [_ENDING.sub("", word) for word in _NAME_OR_WORD.findall(prose.lower)]


@per_block
def _possible_names(prose: Prose) -> list[tuple[str, bool]]:
    """Each with whether it is sure to be one. A capital at the start of a sentence proves nothing."""
    found = []
    for match in _NAME_OR_WORD.finditer(prose.text):
        word = _ENDING.sub("", match[0])
        if word[0].isdigit() or word == "I" or word.endswith("n't"):
            continue
        if _IDENTIFIER.search(word) or word[1:] != word[1:].lower():
            found.append((word, True))
        elif word[0].isupper():
            before = prose.text[max(0, match.start() - 20) : match.start()]
            found.append((word, bool(_TITLE.search(before)) or not _OPENS_A_CLAUSE.search(before)))
    return found


@per_block
def _lower_case_words(prose: Prose) -> set[str]:
    return {word for word in _NAME_OR_WORD.findall(prose.text) if word.islower()}


def _is_ordinary_word(word: str) -> bool:
    return simplemma.is_known(word, "en") and (_lemma(word).islower() or len(word) < 3)


def _lemma(word: str) -> str:
    return simplemma.lemmatize(word, "en") if word else ""
