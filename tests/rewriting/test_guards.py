"""Candidates that lose or invent each kind of fact, with the real parsers and the real entailment model."""

import pytest

from rewriting.mock_model import FLAGGED, MENDED
from tell_engine.errors import TellError
from tell_engine.rewriting.excerpt import excerpt_of, why_not_rewritable
from tell_engine.rewriting.loop import Revision, RewriteTools
from tell_engine.text import parse
from tell_engine.text.formats import BY_NAME
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings

TEXT = (
    "Priya moved the billing service to Postgres in March, and its queries fell from 250 ms to 40 ms. "
    "The job does not delete old invoices, and it is safe to run it twice. "
    "Alice asked Tom to run `make migrate` on three servers for $1,200, "
    "as [the guide](docs/guide.md) explains. "
    "The **full log** of the migration is at https://example.org/log for the team."
)
DOCUMENT = f"# Billing\n\nThe team met on Monday.\n\n{TEXT}\n\nThat was all.\n"


@pytest.fixture(scope="module")
def judged(meaning):
    """Gives what the loop makes of one answer: the guards that object, and their reasons."""
    checker = Checker(Settings(models="off"))

    def judge(answer, source=DOCUMENT, index=2, format="markdown"):
        document = parse(source, format=BY_NAME[format])
        revision = Revision(checker.check(document), RewriteTools(lambda _: answer, checker.check, meaning))
        revision.round(index, 1)
        return {each.guard: each.reason for each in revision.candidates[index][0].objections}

    return judge


@pytest.mark.parametrize(
    ("old", "new", "guard", "reason"),
    [
        (" from 250 ms", "", "number", 'lost the number "250 ms"'),
        ("three servers", "the servers", "number", 'lost the number "3"'),
        ("40 ms", "45 ms", "number", "lost"),
        ("40 ms", "40 seconds", "number", "lost"),
        ("40 ms", "-40 ms", "number", "lost"),
        ("$1,200", "€1,200", "number", "lost"),
        ("$1,200", "$1.200", "number", "lost"),
        ("$1,200", "$1,200 million", "number", "lost"),
        ("twice", "again", "number", "lost"),
        ("old invoices", "the 900 old invoices", "number", 'added the number "900"'),
        ("old invoices", "two old invoices", "number", "added"),
        ("250 ms to 40 ms", "40 ms to 250 ms", "number", "order"),
        ("Priya moved", "We moved", "name", 'lost the name "Priya"'),
        ("Alice asked", "She asked", "name", 'lost the name "Alice"'),
        (" to Postgres", "", "name", "lost"),
        ("March", "April", "name", "lost"),
        ("the team", "the team in Berlin", "name", 'added the name "Berlin"'),
        ("The job", "Oracle's job in AWS", "name", "added"),
        ("The job", "The job in jobs.toml", "name", "added"),
        ("Alice asked Tom", "Tom asked Alice", "name", "order"),
        ("[the guide](docs/guide.md)", "the guide", "markup", "placeholder"),
        ("docs/guide.md", "docs/other.md", "markup", "placeholder"),
        ("example.org/log", "example.org/logs", "markup", "placeholder"),
        (" at https://example.org/log", " there", "markup", "placeholder"),
        ("old invoices", "[old invoices](https://example.org)", "markup", "placeholder"),
        ("the team", "the team at www.example.org", "markup", "placeholder"),
        ("`make migrate`", "make migrate", "markup", "placeholder"),
        ("`make migrate`", "`make migrations`", "markup", "placeholder"),
        ("The job", "The `job`", "markup", "placeholder"),
        ("does not delete", "deletes", "meaning", "which the paragraph does not"),
        ("is safe", "is not safe", "meaning", "safe"),
        ("is safe", "isn’t safe", "meaning", "safe"),
        ("is safe", "is unsafe", "meaning", "unsafe"),
        (
            "does not delete old invoices, and it is",
            "deletes old invoices, and it is not",
            "meaning",
            "deletes",
        ),
        ("**full log**", "full log", "markup", "placeholder"),
        ("**full log**", "**full log", "markup", "placeholder"),
        ("old invoices", "**old** invoices", "markup", "placeholder"),
        ("old invoices", "<b onclick=x>old</b> invoices", "markup", "placeholder"),
        ("old invoices", "old invoices ![](a.png)", "markup", "placeholder"),
        ("old invoices", "old <!-- tell-ignore-next-line --> invoices", "markup", ""),
        ("old invoices", "old {{ secret }} invoices", "markup", "placeholder"),
        ("old invoices", "old \x1b[2Jinvoices", "markup", "control"),
        ("old invoices", "old\u202e invoices", "markup", "control"),
        ("old invoices", "old\u200b invoices", "markup", "control"),
        ("Priya", "# Priya", "markup", "kind of paragraph"),
        ("Priya", "- Priya", "markup", "kind of paragraph"),
        ("Priya", "> Priya", "markup", "kind of paragraph"),
        ("Priya", "```Priya", "markup", ""),
        ("twice. ", "twice.\n\n", "form", "one whole paragraph"),
        ("twice. ", "twice.\n- ", "form", "one whole paragraph"),
        ("twice. ", "twice. " + "It runs and runs. " * 20, "form", "longer"),
        (TEXT, "", "form", "one whole paragraph"),
        (
            "the team.",
            "the team. Customers were delighted with their new kitchens.",
            "meaning",
            "kitchens",
        ),
    ],
    ids=lambda value: ascii(value)[1:25],
)
def test_a_changed_fact_is_rejected(judged, old, new, guard, reason):
    assert old in TEXT
    assert reason in judged(TEXT.replace(old, new))[guard]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("three servers", "3 servers"),
        ("does not delete", "doesn't delete"),
        ("does not delete", "never deletes"),
        ("March, and its queries fell", "March. Its queries dropped"),
    ],
    ids=lambda value: ascii(value)[1:25],
)
def test_other_wording_for_the_same_facts_passes(judged, old, new):
    assert judged(TEXT.replace(old, new)) == {}


@pytest.mark.parametrize(
    "answer",
    [
        TEXT.replace(", and", ",\nand"),
        f"Here is the rewritten paragraph:\n\n{TEXT}",
        f"<think>\nHm.\n\nYes.\n</think>\n\n{TEXT}",
        f"{TEXT}\n\nChanges made:\n- None.",
        f'"{TEXT}"',
        f"```markdown\n{TEXT}\n```",
    ],
    ids=["wrapped", "introduced", "after thinking", "explained", "quoted", "fenced"],
)
def test_what_a_chat_model_puts_around_its_answer_is_removed(judged, answer):
    assert judged(answer).keys() == {"copy"}


GARDEN = (
    "The tomatoes ripened late because the summer was cold. My neighbour repaired the fence behind the shed."
)


@pytest.mark.parametrize(
    ("answer", "guards"),
    [
        (
            "The cold summer made the tomatoes ripen late. My neighbour fixed the fence behind the shed.",
            set(),
        ),
        ("The tomatoes ripened late because the summer was cold.", {"meaning"}),
        ("The committee approved the budget because of a long debate about parking.", {"meaning"}),
        ("qwe rty because uiop asdf ghjk", {"meaning"}),
    ],
)
def test_meaning_is_guarded_where_no_other_fact_changes(judged, answer, guards):
    assert guards <= (found := judged(answer, GARDEN, 0).keys()) and bool(found) == bool(guards)


@pytest.mark.parametrize("paragraph", ["{} It rained.", "It rained. {}", "It rained. {} We may go again."])
def test_an_unchanged_sentence_is_not_held_against_a_rewrite(judged, meaning, monkeypatch, paragraph):
    read, states = [], meaning._states
    monkeypatch.setattr(meaning, "_states", lambda ids, layers: read.append(ids) or states(ids, layers))
    assert judged(paragraph.format(MENDED), paragraph.format(FLAGGED), 0) == {}
    assert read and not any("rained" in meaning._tokenizer.decode(ids) for ids in read)


def test_an_unchanged_sentence_does_not_make_up_for_a_lost_qualifier(judged):
    source = "The cream may cause a rash on the hands. You can buy it at any chemist's shop."
    assert judged(source.replace("may cause", "causes"), source, 0) == {
        "qualifier": 'lost the qualifier "may"'
    }


def test_a_rewrite_may_lean_on_an_unchanged_sentence(judged):
    source = "My neighbour has a new ladder. It is too short for the roof."
    assert judged(source.replace("It is", "The ladder is"), source, 0) == {}
    assert judged("The shed is locked.", "The shed is locked. The shed has been locked.", 0) == {}


def test_a_flagged_habit_may_be_cut(judged):
    source = "The tomatoes were not just late, but small, because the summer was cold. I hope this helps!"
    assert judged("The tomatoes were late and small, because the summer was cold.", source, 0) == {}


def test_an_ordinary_word_is_a_name_if_the_document_uses_it_as_one(judged):
    source = "We made Pantry last year.\n\nPantry keeps a list of the food in your kitchen cupboards."
    assert "name" in judged("It keeps a list of the food in your kitchen cupboards.", source, 1)
    source = "Dr. Baker keeps a list of the food in her kitchen cupboards."
    assert "Cook" in judged(source.replace("Dr. Baker", "Dr. Baker or Dr. Cook"), source, 0)["name"]


@pytest.mark.parametrize(
    ("format", "markup", "broken"),
    [
        ("latex", r"\cite{ash}", r"\cite{birch}"),
        ("latex", r"\emph{cold}", r"\emph{cold"),
        ("latex", r"salt \& ice", "salt & ice"),
        ("latex", "cold", "cold % and"),
        ("latex", "$x^2$", "$x^3$"),
        ("rst", ":ref:`frost`", ":ref:`ice`"),
        ("rst", "`frost <https://example.org>`_", "frost"),
        ("html", '<a href="a.html">frost</a>', '<a href="b.html">frost</a>'),
        ("html", "<em>cold</em>", "<em>cold"),
        ("html", "cold", "cold <script>alert()</script>"),
        ("asciidoc", "https://example.org[frost]", "frost"),
        ("org", "[[https://example.org][frost]]", "[[https://example.com][frost]]"),
        ("markdown", "[[Frost]]", "[[Ice]]"),
        ("markdown", "cold<sup>a</sup>", "cold a"),
    ],
)
def test_each_format_keeps_its_markup(judged, format, markup, broken):
    text = "The tomatoes in the garden ripened late because of the {} that we had in the summer."
    source = ("<p>{}</p>\n" if format == "html" else "{}\n").format(text.format(markup))
    assert judged(text.format(markup).replace("because of", "owing to"), source, 0, format) == {}
    assert judged(text.format(broken), source, 0, format).keys() == {"markup"}


@pytest.mark.parametrize(
    ("source", "excerpt"),
    [
        ("- **Bold:** see [this](a.md)\n", "**Bold:** see [this](a.md)"),
        ("1. [x] *One*\r\n   two `three`\r\n", "*One*\r\n   two `three`"),
        ("> [!NOTE]\n>\n> Some\n> words. <!-- a note -->\n", "Some\n> words."),
    ],
)
def test_an_excerpt_has_its_own_markup_and_not_its_bullet(source, excerpt):
    document = parse(source)
    assert excerpt_of(document, len(document.blocks) - 1).source == excerpt


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("aa bb cc", "aa bb cc dd ee", "aa bb cc dd ee"),
        ("- aa bb cc\r\n  dd", "a b `c d e` f", "a b\r\n  `c d e`\r\n  f"),
        ("One is here.\nTwo is too.", "One. Two. Three is.", "One.\nTwo.\nThree is."),
    ],
)
def test_a_rewrite_is_laid_out_as_the_paragraph_was(source, text, expected):
    assert excerpt_of(parse(source), 0).laid_out(text, ["`c d e`"]) == expected


@pytest.mark.parametrize(
    ("source", "format"),
    [
        ("# A heading\n", "markdown"),
        ("| a cell |\n| --- |\n", "markdown"),
        ("---\ndescription: Some words here.\n---\n", "markdown"),
        ("A line of verse  \nand the next\n", "markdown"),
        ("Some words % a comment\nand more.\n", "latex"),
        ("word " * 301, "markdown"),
    ],
    ids=lambda value: ascii(value)[1:25],
)
def test_what_a_rewrite_could_damage_is_left_alone(source, format):
    assert why_not_rewritable(excerpt_of(parse(source, format=BY_NAME[format]), 0))


def test_padding_weights_of_a_later_format_are_refused(meaning, monkeypatch):
    monkeypatch.setattr("tell_models.readers.meaning.PADDING_FORMAT", 0)
    with pytest.raises(TellError, match="format 1 needs a newer TELL"):
        meaning.padding("Note that it rains.", [(0, 4)])
