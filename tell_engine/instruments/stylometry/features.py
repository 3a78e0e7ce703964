"""The stylometric features: which side reads as machine, and what to say of it."""

from dataclasses import dataclass, replace

from tell_engine.evidence import Tell
from tell_engine.instruments.rules.surroundings import is_unfenced_code
from tell_engine.instruments.stylometry import measures
from tell_engine.instruments.stylometry.measures import DASHES, Measure, Place, Reference, Tally
from tell_engine.text import Document
from tell_engine.text.genres import RECORDS

MIX = "style.function-word-mix"


@dataclass(frozen=True)
class Feature:
    tell: Tell
    label: str
    """Names the value, as the subject of a sentence."""
    measure: Measure
    """None where the text has too little to measure."""
    machine_is_high: bool
    place: Place
    instrument: str = "stylometry"
    countable: bool = False
    """Whether every place that `place` rates above zero is a use that the writer could change."""
    shown_by_default: bool = True
    """False where the value belongs to the whole text, and there is nothing to change at any one place."""


FEATURES = (
    Feature(
        Tell(
            "style.even-sentences",
            "The sentences in this text are unusually similar in length. "
            "Join or shorten some, such as these, so that it does not drone.",
            "People mix long and short sentences. Models tend to write every sentence at about the same "
            "length.",
            "Join two sentences that belong together, and cut another down to its main point.",
        ),
        "The score for variety in sentence length",
        measures.sentence_variation,
        machine_is_high=False,
        place=measures.even_sentences,
    ),
    Feature(
        Tell(
            "style.no-stray-sentences",
            "This text has unusually few sentences that are much longer or shorter than the rest. "
            "Let a simple point have a short one.",
            "People occasionally write a very long or a very short sentence. Models seldom do.",
            "Give a simple point a sentence of a few words, and let a complex point have a long one.",
        ),
        "The score for unusually long or short sentences (kurtosis)",
        measures.sentence_kurtosis,
        machine_is_high=False,
        place=measures.even_sentences,
        shown_by_default=False,
    ),
    Feature(
        Tell(
            "style.even-paragraphs",
            "The paragraphs in this text are unusually similar in length. "
            "Give the main point more room than the minor ones.",
            "Models give every point the same amount of space, whether or not it needs it.",
            "Say more about your most important point, and shorten or merge the minor ones.",
        ),
        "The score for variety in paragraph length",
        measures.paragraph_variation,
        machine_is_high=False,
        place=measures.first_sentence("paragraph"),
        instrument="formatting",
        shown_by_default=False,
    ),
    Feature(
        Tell(
            "style.semicolons",
            "This text has far more semicolons than people usually use. "
            "Use a full stop or a linking word instead.",
            "Coding agents use semicolons to fit several statements into one line. Some people, such as "
            "Victorian novelists, use many too.",
            'Use a full stop or a linking word. For example, "The disk was full; the job failed" could '
            'become "The job failed because the disk was full".',
        ),
        "The number of semicolons in 1,000 words",
        measures.per_1k("semicolons"),
        machine_is_high=True,
        place=measures.most("; "),
        countable=True,
    ),
    Feature(
        Tell(
            "style.dashes",
            "This text has far more dashes than people usually use. "
            "Use a full stop or a linking word instead.",
            "Models often join two thoughts with a dash instead of saying how they are related.",
            'Use a comma, a full stop or a linking word. For example, "We left — it was late" could become '
            '"We left because it was late".',
        ),
        "The number of dashes in 1,000 words",
        measures.per_1k("dashes"),
        machine_is_high=True,
        place=measures.most("|".join(DASHES)),
        countable=True,
    ),
    Feature(
        Tell(
            "style.colons",
            "This text has far more colons than people usually use. Turn labels and notes into sentences.",
            "Models often write a label, a colon and a note where a person would write a sentence.",
            'Write a sentence with a verb. For example, "Cause: a full disk" could become "A full disk '
            'caused the failure".',
        ),
        "The number of colons in 1,000 words",
        measures.per_1k("colons"),
        machine_is_high=True,
        place=measures.most(": "),
        countable=True,
    ),
    Feature(
        Tell(
            "style.commas",
            "This text has far more commas than people usually use. "
            "Split crowded sentences such as this one.",
            "Models lengthen their sentences by adding lists and extra clauses.",
            "Split the sentences that have the most commas, and delete any list item or clause that adds "
            "nothing.",
        ),
        "The number of commas in 1,000 words",
        measures.per_1k("commas"),
        machine_is_high=True,
        place=measures.most(", "),
    ),
    Feature(
        Tell(
            "style.varied-words",
            "This text repeats words far less often than people usually do. "
            "Keep to one name for each thing, and put small words back.",
            "People keep to one name for a thing, and repeat small words freely. Models switch to synonyms "
            "and leave small words out.",
            'Choose one word for each thing, and keep using it. For example, do not call one program "the '
            'tool", "the platform" and "the solution".',
        ),
        f"The share of different words in each run of {measures.RUN_OF_WORDS}",
        measures.type_token_ratio,
        machine_is_high=True,
        place=measures.varied_words,
        shown_by_default=False,
    ),
    Feature(
        Tell(
            "style.long-words",
            "The words in this text are far longer than people usually use. "
            "Use shorter, plainer ones in sentences such as this.",
            "Models prefer abstract nouns and hyphenated words to short verbs.",
            'Turn long nouns back into verbs. For example, "Implementation requires authorization" could '
            'become "Ask before you build it".',
        ),
        "The average number of letters in a word",
        measures.word_length,
        machine_is_high=True,
        place=measures.long_words,
    ),
    Feature(
        Tell(
            "style.few-function-words",
            'This text has unusually few small words such as "the", "of" and "it". '
            "Put them back in sentences such as this one.",
            "Models, especially coding agents, leave out the small words that show how a sentence fits "
            "together, so the reader has to guess.",
            'Put the small words back. For example, "Export failure triggers owner alert" could become "If '
            'the export fails, we alert its owner".',
        ),
        'The number of small words such as "the" and "of" in 1,000 words',
        measures.per_1k("function_words"),
        machine_is_high=False,
        place=measures.few_function_words,
    ),
    Feature(
        Tell(
            MIX,
            'This text uses small words such as "of", "it" and "was" in unusual proportions. '
            "Write whole sentences that say who does what.",
            "People use these words at similar rates whatever their subject is. Models overuse a few of "
            "them and avoid the others.",
            'Write whole sentences that say who does what. For example, "Validation and cleanup per upload" '
            'could become "We check each file when it is uploaded".',
        ),
        "The difference from people's mix of small words (0 to 1)",
        measures.function_word_distance,
        machine_is_high=True,
        place=measures.few_function_words,
        shown_by_default=False,
    ),
    Feature(
        Tell(
            "style.few-reasons",
            'This text has unusually few linking words such as "because", "so", "but" and "if". '
            "Say how one statement leads to the next.",
            "People use these words to explain their reasoning. Coding agents list facts side by side and "
            "leave the reader to connect them.",
            'Say how your statements are related. For example, "The API is slow. We cache it" could become '
            '"The API is slow, so we cache it".',
        ),
        'The number of words such as "because" and "but" in 1,000 words',
        measures.per_1k("reasons"),
        machine_is_high=False,
        place=measures.no_reasons,
    ),
    Feature(
        Tell(
            "style.transitions",
            'Unusually many sentences in this text start with a word such as "Moreover" or "However". '
            "Delete most of these openings.",
            "Models start sentence after sentence with a linking word. Students are taught to do so too, so "
            "this is weak evidence by itself.",
            "Delete most of these openings. If a sentence then seems out of place, change the order of your "
            "points.",
        ),
        "The percentage of sentences that start with such a linking word",
        measures.transition_share,
        machine_is_high=True,
        place=measures.transitions,
        countable=True,
    ),
    Feature(
        Tell(
            "style.bold",
            "This text has far more bold type than people usually use. "
            "Keep it for what a reader must not miss.",
            "Models put a phrase in bold in nearly every paragraph or list item, so nothing stands out.",
            "Remove the bold from everything except the one or two points that a reader must not miss.",
        ),
        "The number of bold phrases in 1,000 words",
        measures.markup_per_1k("bold"),
        machine_is_high=True,
        place=measures.bold,
        countable=True,
        instrument="formatting",
    ),
    Feature(
        Tell(
            "style.lists",
            "An unusually large part of this text is in lists. Write your reasoning as paragraphs.",
            "Models break an argument into bullet points, which leaves out how the points connect.",
            "Keep lists for steps and sets of items, and rewrite your reasoning as paragraphs.",
        ),
        "The number of words in every 1,000 that are in lists",
        measures.markup_per_1k("words_in_lists"),
        machine_is_high=True,
        place=measures.first_sentence("item"),
        instrument="formatting",
    ),
    Feature(
        Tell(
            "style.tables",
            "An unusually large part of this text is in tables. Move explanations into paragraphs.",
            "Models put explanations in table cells, where people mostly put figures and names.",
            "Move explanations out of the table and into paragraphs. Keep the table for short facts.",
        ),
        "The number of words in every 1,000 that are in tables",
        measures.markup_per_1k("words_in_tables"),
        machine_is_high=True,
        place=measures.first_sentence("cell"),
        instrument="formatting",
    ),
    Feature(
        Tell(
            "style.headings",
            "This text has far more headings than people usually use. Merge the shortest sections.",
            "Models give every point its own heading, even when the section is one line long.",
            "Merge short sections, and keep only the headings that a reader would look for.",
        ),
        "The number of headings in 1,000 words",
        measures.markup_per_1k("headings"),
        machine_is_high=True,
        place=measures.first_sentence("heading"),
        countable=True,
        instrument="formatting",
        shown_by_default=False,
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
    styled = styled_part(document)
    tally = Tally(styled)
    values = ((feature.tell.id, feature.measure(tally, reference)) for feature in FEATURES if styled.words)
    return {name: value for name, value in values if value is not None}
