"""The stylometric features: which side reads as machine, and what to say of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from tell_engine.evidence import Shown, Tell
from tell_engine.instruments.rules.surroundings import is_unfenced_code
from tell_engine.instruments.stylometry import measures
from tell_engine.instruments.stylometry.measures import DASHES, Place, Reference, Tally
from tell_engine.text import Document
from tell_engine.text.genres import RECORDS

MIX = "style.function-word-mix"


@dataclass(frozen=True)
class Feature(Tell):
    """It belongs to the whole text, so no one sentence is marked for it."""

    shown: Shown = field(default="as-step", kw_only=True)
    label: str
    """Names the value, as the subject of a sentence."""
    measure: Callable[[Tally], float | None] = field(compare=False)
    """None where the text has too little to measure."""
    machine_is_high: bool
    place: Place = field(compare=False)
    instrument: str = "stylometry"
    countable: bool = False
    """Whether every place that `place` rates above zero is a use that the writer could change."""


FEATURES = (
    Feature(
        "style.even-sentences",
        "The sentences are much alike in length. Join some, and shorten others.",
        "People mix long and short sentences. Models tend to write every sentence at about the same length.",
        "Join two sentences that belong together, and cut another down to its main point.",
        "The score for variety in sentence length",
        measures.sentence_variation,
        machine_is_high=False,
        place=measures.even_sentences,
    ),
    Feature(
        "style.no-stray-sentences",
        "Few sentences are much longer or shorter than the rest. Let a simple point have a short one.",
        "People occasionally write a very long or a very short sentence. Models seldom do.",
        "Give a simple point a sentence of a few words, and let a complex point have a long one.",
        "The score for unusually long or short sentences (kurtosis)",
        measures.sentence_kurtosis,
        machine_is_high=False,
        place=measures.even_sentences,
    ),
    Feature(
        "style.even-paragraphs",
        "The paragraphs are much alike in length. Cut the minor points short.",
        "Models give every point the same amount of space, whether or not it needs it.",
        "Shorten or merge the paragraphs that make minor points, and cut a closing one that only sums up.",
        "The score for variety in paragraph length",
        measures.paragraph_variation,
        machine_is_high=False,
        place=partial(measures.first_sentence, "paragraph"),
        instrument="formatting",
    ),
    Feature(
        "style.semicolons",
        "The text has many semicolons. Use full stops instead.",
        "Coding agents use semicolons to fit several statements into one line. Some people, such as "
        "Victorian novelists, use many too.",
        'Write two sentences. For example, "Logs rotate daily; old ones are deleted" could become "Logs '
        'rotate daily. Old ones are deleted".',
        "The number of semicolons in 1,000 words",
        partial(measures.per_1k, "semicolons"),
        machine_is_high=True,
        place=partial(measures.most, re.compile("; ")),
        countable=True,
        same_as=("phrasing.passage", "compressed.semicolon"),
    ),
    Feature(
        "style.dashes",
        "The text has many dashes. Use full stops or commas instead.",
        "Models often join two thoughts with a dash instead of saying how they are related.",
        'Use a comma or a full stop. For example, "We left early — it was raining" could become "We left '
        'early. It was raining".',
        "The number of dashes in 1,000 words",
        partial(measures.per_1k, "dashes"),
        machine_is_high=True,
        place=partial(measures.most, re.compile("|".join(DASHES))),
        countable=True,
        same_as=("phrasing.passage", "compressed.dash-gloss"),
    ),
    Feature(
        "style.colons",
        "The text has many colons. Turn notes into sentences.",
        "Models often write a label, a colon and a note where a person would write a sentence.",
        'Write a sentence with a verb. For example, "Cause: a disk that filled up overnight" could '
        'become "The cause was a disk that filled up overnight".',
        "The number of colons in 1,000 words",
        partial(measures.per_1k, "colons"),
        machine_is_high=True,
        place=measures.colons,
        countable=True,
    ),
    Feature(
        "style.commas",
        "The text has many commas. Split crowded sentences.",
        "Models lengthen their sentences by adding lists and extra clauses.",
        "Split the sentences that have the most commas, and cut any item or clause that adds no fact.",
        "The number of commas in 1,000 words",
        partial(measures.per_1k, "commas"),
        machine_is_high=True,
        place=partial(measures.most, re.compile(", ")),
        same_as=("phrasing.passage",),
    ),
    Feature(
        "style.varied-words",
        "The text seldom repeats a word. Keep to one name for each thing.",
        "People keep to one name for a thing, and repeat small words freely. Models switch to synonyms "
        "and leave small words out.",
        'Choose one word for each thing, and keep using it. For example, do not call one program "the '
        'tool", "the platform" and "the solution".',
        f"The share of different words in each run of {measures.RUN_OF_WORDS}",
        measures.type_token_ratio,
        machine_is_high=True,
        place=measures.varied_words,
    ),
    Feature(
        "style.long-words",
        "The words are long. Use shorter, plainer ones.",
        "Models prefer abstract nouns and hyphenated words to short verbs.",
        "Use everyday words, and turn long nouns back into verbs, but keep the terms of your trade. For "
        'example, "Modification requires authorization" could become "You need permission to change it".',
        "The average number of letters in a word",
        measures.word_length,
        machine_is_high=True,
        place=measures.long_words,
    ),
    Feature(
        "style.few-function-words",
        'The text has few small words such as "the", "of" and "it". Put them back.',
        "Models, especially coding agents, leave out the small words that show how a sentence fits "
        "together, so the reader has to guess.",
        "Put the small words back where a reader would stumble. A command or a short list item can stay. For "
        'example, "Export failure triggers owner alert" could become "If the export fails, its owner gets an '
        'alert".',
        'The number of small words such as "the" and "of" in 1,000 words',
        partial(measures.per_1k, "function_words"),
        machine_is_high=False,
        place=measures.few_function_words,
    ),
    Feature(
        MIX,
        'The text uses small words such as "of" and "it" in unusual proportions. Say who does what.',
        "People use these words at similar rates whatever their subject is. Models overuse a few of "
        "them and avoid the others.",
        'Write whole sentences that say who does what. For example, "Validation per upload" could become '
        '"We validate each upload".',
        "The difference from people's mix of small words (0 to 1)",
        measures.function_word_distance,
        machine_is_high=True,
        place=measures.few_function_words,
    ),
    Feature(
        "style.few-reasons",
        'The text has few linking words such as "but" and "if". Say how its statements are related.',
        "People use these words to explain their reasoning. Coding agents list facts side by side and "
        "leave the reader to connect them.",
        "Where you know that one statement is the reason, the condition or the exception for another, "
        'say so. Never guess at a cause. For example, "No token: request refused" could become "If there '
        'is no token, the request is refused".',
        'The number of words such as "because" and "but" in 1,000 words',
        partial(measures.per_1k, "reasons"),
        machine_is_high=False,
        place=measures.no_reasons,
    ),
    Feature(
        "style.transitions",
        'Many sentences start with a word such as "Moreover". Delete most of these openings.',
        "Models start sentence after sentence with a linking word. Students are taught to do so too, so "
        "this is weak evidence by itself.",
        'Delete the openings that only add a point, such as "Moreover". Keep one that changes the '
        'meaning, such as "However".',
        "The percentage of sentences that start with such a linking word",
        measures.transition_share,
        machine_is_high=True,
        place=measures.transitions,
        countable=True,
    ),
    Feature(
        "style.bold",
        "The text has a lot of bold type. Keep it for what a reader must not miss.",
        "Models put a phrase in bold in nearly every paragraph or list item, so nothing stands out.",
        "Remove the bold inside sentences, except for a warning. Make a bold line that names a "
        "section into a heading.",
        "The number of bold phrases in 1,000 words",
        partial(measures.markup_per_1k, "bold"),
        machine_is_high=True,
        place=measures.bold,
        countable=True,
        instrument="formatting",
    ),
    Feature(
        "style.lists",
        "Much of the text is in lists. Join the fragments into paragraphs.",
        "Models break an argument into bullet points, which leaves out how the points connect.",
        "If each item follows from the one before, join them into a paragraph. Keep a list of separate "
        "cases, steps or things to look up.",
        "The number of words in every 1,000 that are in lists",
        partial(measures.markup_per_1k, "words_in_lists"),
        machine_is_high=True,
        place=partial(measures.first_sentence, "item"),
        instrument="formatting",
    ),
    Feature(
        "style.tables",
        "Much of the text is in tables. Move long explanations into paragraphs.",
        "Models put explanations in table cells, where people mostly put figures and names.",
        "Keep the table. Where a cell is a paragraph, leave its main point there and move the rest below.",
        "The number of words in every 1,000 that are in tables",
        partial(measures.markup_per_1k, "words_in_tables"),
        machine_is_high=True,
        place=partial(measures.first_sentence, "cell", words=40),
        instrument="formatting",
    ),
    Feature(
        "style.headings",
        "The text has many headings. Check that each one helps the reader.",
        "Models give every point its own heading, even when the section is one line long.",
        "In text that is read straight through, merge short sections about the same thing. In a plan, a log "
        "or a page for looking things up, keep the headings.",
        "The number of headings in 1,000 words",
        partial(measures.markup_per_1k, "headings"),
        machine_is_high=True,
        place=partial(measures.first_sentence, "heading"),
        countable=True,
        instrument="formatting",
    ),
)


def styled_part(document: Document) -> Document:
    """The blocks whose style the writer chose. A changelog has none, because convention sets its style."""
    if document.genre in RECORDS:
        return replace(document, blocks=[])
    return document.measure(_without_code) or document


def _without_code(document: Document) -> Document | None:
    if not (code := dict(document.parts.found(is_unfenced_code))):
        return None
    return replace(document, blocks=[block for i, block in enumerate(document.blocks) if i not in code])


def values_of(document: Document, reference: Reference) -> dict[str, float]:
    """Each feature that the text has enough of to measure, by its id."""
    tally = Tally(styled_part(document), reference)
    values = ((feature.id, feature.measure(tally)) for feature in FEATURES if tally.document.words)
    return {name: value for name, value in values if value is not None}
