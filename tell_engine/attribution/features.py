"""47 habits of style that a reader could count, and the ways of counting them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from tell_engine.attribution.excerpt import Excerpt, Piece

Measure = Callable[[Excerpt], float]

_WINDOW = 50


def mean(values: Iterable[float]) -> float:
    """For booleans this is the share that are true. It is zero if there are no values."""
    listed = list(values)
    return sum(listed) / len(listed) if listed else 0.0


def per_1k(count: Measure) -> Measure:
    return lambda excerpt: 1000 * count(excerpt) / max(len(excerpt.words), 1)


def words(listed: str) -> Measure:
    wanted = frozenset(listed.split())
    return per_1k(lambda excerpt: sum(excerpt.counts[word] for word in excerpt.counts.keys() & wanted))


def endings(listed: str, shortest: int = 0) -> Measure:
    wanted = tuple(listed.split())
    return per_1k(lambda e: sum(n for w, n in e.counts.items() if w.endswith(wanted) and len(w) >= shortest))


def phrases(*wanted: str) -> Measure:
    return per_1k(lambda excerpt: sum(map(excerpt.lower.count, wanted)))


def pattern(expression: str) -> Measure:
    compiled = re.compile(expression)
    return per_1k(lambda excerpt: len(compiled.findall(excerpt.lower)))


def marks(kind: str) -> Measure:
    return per_1k(lambda excerpt: sum(m.kind == kind for piece in excerpt.pieces for m in piece.marks))


def openers(listed: str) -> Measure:
    wanted = frozenset(listed.split())
    return lambda excerpt: mean(opener in wanted for opener in excerpt.openers)


def sentences(measure: Callable[[int], float]) -> Measure:
    """The mean over the sentences, each of which is known by its length."""
    return lambda excerpt: mean(map(measure, excerpt.sentence_lengths))


def pieces(kind: str, measure: Callable[[Piece], float]) -> Measure:
    """The mean over the pieces of one kind."""
    return lambda excerpt: mean(map(measure, excerpt.of_kind(kind)))


def sentence_variation(excerpt: Excerpt) -> float:
    middle = mean(excerpt.sentence_lengths)
    return float(mean((length / middle - 1) ** 2 for length in excerpt.sentence_lengths) ** 0.5)


def top_heading(excerpt: Excerpt) -> float:
    return min((len(heading.marker) for heading in excerpt.of_kind("heading")), default=0)


def list_share(excerpt: Excerpt) -> float:
    return sum(len(item.prose.words) for item in excerpt.of_kind("item")) / max(len(excerpt.words), 1)


def diversity(excerpt: Excerpt) -> float:
    starts = range(0, max(len(excerpt.words) - _WINDOW, 0) + 1, _WINDOW // 2)
    return mean(len(set(excerpt.words[start : start + _WINDOW])) / _WINDOW for start in starts)


def repeated_pairs(excerpt: Excerpt) -> float:
    return mean(count > 1 for count in Counter(pairwise(excerpt.words)).values())


def repeated_openers(excerpt: Excerpt) -> float:
    return mean(first == second for first, second in pairwise(excerpt.openers))


@dataclass(frozen=True)
class Feature:
    name: str
    explanation: str
    measure: Measure


_PARAGRAPH_LENGTH = pieces("paragraph", lambda paragraph: len(paragraph.prose.words))
_BOLD_HEADINGS = pieces("heading", lambda heading: heading.marked.startswith("**"))
_STAR_BULLETS = pieces("item", lambda item: item.marker == "*")
_UNSTOPPED_ITEMS = pieces("item", lambda item: item.prose.text[-1] not in '.!?:"')
_BOLD_COLONS = per_1k(lambda excerpt: excerpt.markdown.count(":**"))
_RULES = per_1k(lambda excerpt: sum(piece.after_rule for piece in excerpt.pieces))
_NOMINALISATIONS = endings("tion tions sion ment ments ness ity ities", shortest=7)
_MODALS = words("can could may might must should would")
_TRANSITIONS = openers(
    """however moreover furthermore additionally therefore thus consequently ultimately overall meanwhile
    instead similarly finally nevertheless"""
)
_HEDGES = words("perhaps maybe likely often typically generally potentially usually somewhat seems")
_EMPHASIS = words("actually really genuinely truly exactly precisely simply fundamentally entirely just")
_ORNAMENTS = words(
    """crucial essential significant comprehensive robust vital various ensure ensuring enhance foster
    landscape tapestry testament delve intricate profound pivotal nuanced vibrant"""
)
_SIGNPOSTS = phrases(
    *"such as|for example|for instance|in conclusion|in summary|important to|due to|as well as".split("|")
)
_OFFERS = phrases(*"here's|here is|here are|let's|let me|would you like|if you want|if you'd".split("|"))
_ANTITHESES = phrases(*"not just|not only|not merely|n't just|, not |rather than|it's not".split("|"))
_PASSIVES = pattern(r" (?:is|are|was|were|be|been|being) (?:\w+ly )?\w+(?:ed|wn|ken|ven|ilt|ade)\b")

FEATURES = (
    Feature("sentence length", "Mean words in a sentence.", sentences(lambda n: n)),
    Feature("sentence variation", "How much sentence lengths vary (0 if all are equal).", sentence_variation),
    Feature("short sentences", "Share of sentences of five words or fewer.", sentences(lambda n: n <= 5)),
    Feature("long sentences", "Share of sentences of 30 words or more.", sentences(lambda n: n >= 30)),
    Feature("paragraph length", "Mean words in a paragraph.", _PARAGRAPH_LENGTH),
    # Layout
    Feature("headings", "Headings in 1,000 words.", per_1k(lambda e: len(e.of_kind("heading")))),
    Feature("top heading", "Level of the highest heading, or 0 with none.", top_heading),
    Feature("bold headings", "Share of headings that open in bold.", _BOLD_HEADINGS),
    Feature("lists", "Share of words that are in list items.", list_share),
    Feature("star bullets", "Share of list items marked with a star.", _STAR_BULLETS),
    Feature("unstopped items", "Share of list items with no closing punctuation.", _UNSTOPPED_ITEMS),
    Feature("bold", "Bold phrases in 1,000 words.", marks("strong")),
    Feature("bold colons", "Bold phrases that end in a colon, in 1,000 words.", _BOLD_COLONS),
    Feature("italics", "Italic phrases in 1,000 words.", marks("emphasis")),
    Feature("rules", "Horizontal rules in 1,000 words.", _RULES),
    # Vocabulary
    Feature("diversity", "Share of distinct words in a run of 50.", diversity),
    Feature("repeated pairs", "Share of word pairs that come more than once.", repeated_pairs),
    Feature("word length", "Mean letters in a word.", lambda e: mean(map(len, e.words))),
    # Punctuation
    Feature("commas", "Commas in 1,000 words.", phrases(",")),
    Feature("semicolons", "Semicolons in 1,000 words.", phrases(";")),
    Feature("colons", "Colons in 1,000 words.", phrases(":")),
    Feature("closed dashes", "Em-dashes with no space after, in 1,000 words.", pattern("—(?! )")),
    Feature("open dashes", "Dashes between spaces, in 1,000 words.", phrases(" — ", " – ", " - ")),
    Feature("parentheses", "Parentheses in 1,000 words.", phrases("(")),
    Feature("quotations", "Double quotation marks in 1,000 words.", phrases('"')),
    Feature("questions", "Question marks in 1,000 words.", phrases("?")),
    Feature("compounds", "Hyphens inside words, in 1,000 words.", pattern(r"-(?<=\w-)\w")),
    Feature("shorthand", "Slashes, arrows and e.g., in 1,000 words.", phrases("/", "→", "e.g.", "~")),
    # Grammar
    Feature("passives", "Passives such as 'was built', in 1,000 words.", _PASSIVES),
    Feature("nominalisations", "Nouns in -tion, -ment, -ness or -ity, in 1,000 words.", _NOMINALISATIONS),
    Feature("adverbs", "Words in -ly, in 1,000 words.", endings("ly", shortest=6)),
    Feature("contractions", "Contractions in 1,000 words.", endings("n't 're 've 'll 'd 'm it's that's")),
    Feature("trailing participles", "An -ing word after a comma, in 1,000 words.", pattern(r", \w+ing ")),
    Feature("articles", "'The' in 1,000 words.", words("the")),
    Feature("conjunctions", "'And' in 1,000 words.", words("and")),
    Feature("copulas", "'Is' and 'are' in 1,000 words.", words("is are")),
    Feature("modals", "Can, may, should and the like, in 1,000 words.", _MODALS),
    Feature("first person", "I, my, we and our, in 1,000 words.", words("i my me we our us")),
    # Sentence openers
    Feature("pointing openers", "Share of sentences opening on 'This' or 'These'.", openers("this these")),
    Feature("transition openers", "Share of sentences opening on 'However' or its like.", _TRANSITIONS),
    Feature("repeated openers", "Share of sentences that open as the last one did.", repeated_openers),
    # Stock phrases
    Feature("hedges", "Perhaps, likely, often and the like, in 1,000 words.", _HEDGES),
    Feature("emphasis", "Actually, truly, exactly and the like, in 1,000 words.", _EMPHASIS),
    Feature("ornaments", "Crucial, robust, tapestry and the like, in 1,000 words.", _ORNAMENTS),
    Feature("signposts", "'Such as', 'in summary' and the like, in 1,000 words.", _SIGNPOSTS),
    Feature("offers", "'Here is', 'let me' and the like, in 1,000 words.", _OFFERS),
    Feature("antitheses", "'Not just', 'rather than' and the like, in 1,000 words.", _ANTITHESES),
)
