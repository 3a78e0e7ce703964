"""The features as plain functions, without a server."""

import re
from dataclasses import replace

import numpy as np
import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from lsp.harness import FILLER, MIXED, applied, furnish, offset_in, with_passages
from tell_engine.instruments.probe import load_probes
from tell_engine.profile import RuleFit
from tell_engine.reference import HiddenStates, StatesOf, TokenScores
from tell_engine.text.formats import MARKDOWN, PLAIN
from tell_server.check.checker import Checker
from tell_server.check.pipeline import NOTHING, Answers
from tell_server.check.providers import pair
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.config.settings import settings_for
from tell_server.lsp.draft import Draft
from tell_server.lsp.features import markup
from tell_server.lsp.features.actions import as_action, offers
from tell_server.lsp.features.diagnostics import diagnostics, habit_at
from tell_server.lsp.features.figures import hints
from tell_server.lsp.features.heat_map import heat_map
from tell_server.lsp.features.hover import hover
from tell_server.lsp.features.lens import arithmetic, lenses, status
from tell_server.lsp.positions import ENCODINGS, Text
from tell_server.lsp.scheduler import waiting
from tell_server.lsp.snapshot import Snapshot

URI = "file:///draft.md"
GFM = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_GFM | pyromark.Options.ENABLE_STRIKETHROUGH


@pytest.fixture(scope="module")
def checker(tmp_path_factory: pytest.TempPathFactory) -> Checker:
    return Checker(settings_for(furnish(tmp_path_factory.mktemp("workspace"))))


def checked(source: str, checker: Checker, scores: Answers = NOTHING, plain: bool = False) -> Snapshot:
    known, text = {pair(checker.settings, background=True): scores}, Text.of(source, ENCODINGS["utf-16"])
    return Snapshot(text, None, PLAIN if plain else MARKDOWN, checker, known, None)


def house(snapshot: Snapshot) -> list[str]:
    return [finding.rule for finding in snapshot.findings if finding.rule.startswith("house.")]


def actions(snapshot: Snapshot, uri: str, span: tuple[int, int]) -> list:
    return [as_action(snapshot, uri, offer) for offer in offers(snapshot, uri, span, whole_line=False)]


def offered(snapshot: Snapshot, words: str = "zebra", uri: str = URI) -> dict[str, str]:
    """What each action would make of the text."""
    source = snapshot.text.source
    span = source.index(words), source.index(words) + len(words)
    found = actions(snapshot, uri, span)
    return {a.title: applied(source, a.edit.changes[uri]) for a in found if a.edit}


def rendered(source: str) -> str:
    html = re.sub(r"<!--.*?-->", "", pyromark.html(source, options=GFM))
    return re.sub(r"\s*(<[^>]*>)\s*", r"\1", " ".join(html.split()))


PLACES = [
    "A zebra and a yak.",
    "---\ntitle: x\n---\n\nA yak and a\nzebra\nhere.\n",
    "A yak, then a break,  \na zebra.\n",
    "A yak, then a break,\\\na zebra.\n",
    "A yak and a zebra\ncrossing.\n",
    "# A yak\n## A zebra\nText.\n",
    "A yak and a zebra\n=====\n\nText.\n",
    "A yak:\n- a zebra\n- more\n",
    "1. a yak\n1. a zebra\n1. more\n",
    "1. a yak\n\n1. a zebra\n\n1. more\n",
    "- a yak\n  - a zebra\n  - more\n- last\n",
    "- a yak\n  - inner\n- a **zebra runs**\n",
    "1. a yak\n   ```\n   code\n   ```\n1. a zebra\n",
    "1. a yak\n\n   A zebra.\n\n1. more\n",
    "- a yak\n- - a zebra\n",
    "- a yak\n- ## a zebra\n- more\n",
    "> [!NOTE]\n> A zebra\n> and a yak.\n",
    "A yak.\n\n| a | b |\n| - | - |\n| one | a zebra |\n| two | three |\n\nText.\n",
    "A yak, `some\ncode` and a zebra.\n",
    "A yak and [a\nzebra runs](x).\n",
    "A yak and a [zebra runs](x\n'title').\n",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("source", PLACES)
def test_an_ignore_comment_silences_its_rule_and_changes_nothing_else(
    checker: Checker, source: str, line_end: str
) -> None:
    source = source.replace("\n", line_end)
    results = {
        title: text for title, text in offered(checked(source, checker)).items() if "Replace" not in title
    }
    assert len(results) >= 3
    for title, text in results.items():
        assert house(checked(text, checker)) == (["house.yak"] if "house.zebra" in title else []), text
        assert rendered(text) == rendered(source), text
        assert set(re.findall("\r?\n", text)) <= {"\r\n" if "\r" in source else "\n"}, text


def test_each_comment_reaches_as_far_as_it_says(checker: Checker) -> None:
    results = offered(checked("One zebra,\nanother zebra.\n\nA third zebra.\n", checker))
    assert results["Ignore house.zebra on this line"].startswith(
        "One zebra, <!-- tell-ignore-line house.zebra -->\n"
    )
    left = {title: len(house(checked(text, checker))) for title, text in results.items()}
    assert left == {
        "Replace “zebra” with “horse”": 2,
        "Ignore house.zebra on this line": 2,
        "Ignore house.zebra in this paragraph": 1,
        "Ignore house.zebra in this file": 0,
        "Stop checking this file": 0,
    }


def test_a_replacement_that_needs_judgement_is_offered_but_not_preferred(checker: Checker) -> None:
    source = "It is an *old* zebra, not an (zebra)."
    snapshot = checked(source, checker)
    found = actions(snapshot, URI, (0, len(source)))
    assert [(a.is_preferred, applied(source, a.edit.changes[URI])) for a in found[:2]] == [
        (True, "It is an *old* horse, not an (zebra)."),
        (False, "It is an *old* zebra, not a (horse)."),
    ]


@pytest.mark.parametrize("source", ["[zebra][]\n\n[zebra]: /z", "[[zebra time]]", "A horse and zebra."])
def test_a_replacement_that_would_do_damage_is_not_offered(checker: Checker, source: str) -> None:
    titles = list(offered(checked(source, checker)))
    assert titles
    assert not [title for title in titles if title.startswith("Replace")]


def test_a_file_of_another_type_is_offered_no_edit_and_told_why(checker: Checker) -> None:
    snapshot = checked("echo zebra", checker, plain=True)
    *others, refusal = actions(snapshot, "file:///run.unknown", (5, 10))
    assert others and all(action.command and not action.edit for action in others)
    assert "TELL edits only" in refusal.disabled.reason


@pytest.mark.parametrize(("source", "name"), [("A zebra.", "a.txt"), ("---\ntitle: A zebra\n---\n", "a.md")])
def test_plain_text_and_front_matter_are_never_given_a_comment(
    checker: Checker, source: str, name: str
) -> None:
    snapshot, at = checked(source, checker, plain=name == "a.txt"), source.index("zebra")
    found = actions(snapshot, f"file:///{name}", (at, at))
    assert "Ignore house.zebra in this file" in [action.title for action in found if action.command]
    assert "<!--" not in str(found)


@pytest.mark.parametrize(
    ("source", "selected", "term"),
    [
        ("A zebra finch.", "zebra", "zebra"),
        ("A zebra\nfinch.", "zebra\nfinch", "zebra finch"),
        ("A zebra (or finch).", "zebra (or", "zebra"),
    ],
)
def test_the_term_to_allow_is_the_selection_or_else_the_finding(
    checker: Checker, source: str, selected: str, term: str
) -> None:
    found = actions(checked(source, checker), URI, (2, 2 + len(selected)))
    assert [a.command.arguments for a in found if a.title.startswith("Allow")] == [[URI, term]]


def test_a_selection_is_ignored_whole(checker: Checker) -> None:
    snapshot = checked("A zebra.\n\nA yak.\n\nA last zebra.\n", checker)
    text = offered(snapshot, "zebra.\n\nA yak")["Ignore everything in the selected paragraphs"]
    assert text == "<!-- tell-off -->\nA zebra.\n\nA yak.\n<!-- tell-on -->\n\nA last zebra.\n"


@pytest.mark.parametrize("source", PLACES)
def test_mdx_gets_comments_of_its_own_kind_to_the_same_effect(checker: Checker, source: str) -> None:
    snapshot = checked(source, checker)
    for html, mdx in zip(offered(snapshot).values(), offered(snapshot, uri="a.MDX").values(), strict=True):
        assert mdx == re.sub("<!--(.*?)-->", r"{/*\1*/}", html)
        assert house(checked(mdx, checker)) == house(checked(html, checker)), mdx


@pytest.mark.parametrize("comment", ["<!-- {} -->", "{{/* {} */}}"])
def test_comments_about_the_next_line_stack(checker: Checker, comment: str) -> None:
    above = [comment.format(f"tell-ignore-next-line house.{rule}") for rule in ("zebra", "yak")]
    assert house(checked("\n".join([*above, "A zebra and a yak.", "A yak."]), checker)) == ["house.yak"]


def test_a_hover_gives_the_reason_the_odds_the_rates_and_the_advice(checker: Checker) -> None:
    fitted = Checker(checker.settings)
    profile = replace(fitted.context.profile, rules={"house.zebra": RuleFit(2.0, 0.004, 0.31, 1)})
    fitted.context = replace(fitted.context, profile=profile)
    snapshot = checked("A zebra.", fitted)
    assert hover(snapshot, 3, markdown=False).contents.value.split("\n\n")[:4] == [
        "house.zebra on zebra",
        "A zebra. Machines love stripes.",
        "What to do: Try a horse.",
        "Evidence (LLR +2.0): it favours a machine over a person by about 7.4 to 1. "
        "The LLR is the logarithm of these odds. Uses in 100,000 words: 0.4 by people, 31 by machines.",
    ]
    assert "A zebra." not in hover(snapshot, 3, markdown=False, messages_shown=True).contents.value
    assert "zebra" not in str(hover(snapshot, 0, markdown=True))


def test_every_use_of_a_habit_can_be_reached_from_any_of_them(checker: Checker) -> None:
    snapshot = checked("One zebra, two okapis.\n\nThree okapis.", checker)
    [finding], uses = snapshot.assessment.findings, ((4, 9), (15, 21), (30, 36))
    snapshot.assessment = replace(snapshot.assessment, findings=[replace(finding, occurrences=uses)])
    assert "Find References here lists all 3." in hover(snapshot, 5, markdown=False).contents.value
    for offset in (5, 31):
        assert habit_at(snapshot, offset, on_a_word=False) == uses
    assert [habit_at(snapshot, offset, on_a_word=True) for offset in (0, 5, 31)] == [(), uses, ()]


def test_the_lens_counts_hints_apart_as_the_list_of_problems_does(checker: Checker) -> None:
    snapshot = checked(
        "A zebra, a yak, a yak.", Checker(replace(checker.settings, rules=(("house.yak", "hint"),)))
    )
    assert lenses(snapshot, URI)[0].command.title.endswith("· 1 finding · 2 hints")


def test_a_passage_is_underlined_whole_unless_the_editor_draws_it(tmp_path) -> None:
    snapshot = checked(MIXED, Checker(settings_for(with_passages(tmp_path))))
    assert status(snapshot)["passageLines"] == [[5, 7]]
    assert [lens.range.start.line for lens in lenses(snapshot, URI)] == [0, 4]
    whole, short = (
        MIXED[slice(*(offset_in(MIXED, types.Position(**at)) for at in each["range"].values()))]
        for each in (*diagnostics(snapshot), *diagnostics(snapshot, passages_drawn=True))
        if each["code"] == "passage.stands-out"
    )
    assert (whole, short) == ("\n".join(MIXED.split("\n")[4:7]), "We")


def test_a_drafts_markup_stays_text_in_a_hover(checker: Checker) -> None:
    snapshot = checked("A [zebra](command:x '``') <b>crossing</b>.", checker)
    html = pyromark.html(hover(snapshot, 4, markdown=True).contents.value)
    assert "<code>zebra](command:x '``') &lt;b&gt;crossing</code>" in html


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"\\`*_[]()<>~|#!&;:-+=. \n", "1", "a", "amp", "http://x.y"])).map("".join))
def test_escaped_text_renders_as_itself(text: str) -> None:
    words = " ".join(f"{text}a".split())
    literal = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert pyromark.html(markup.escaped(words), options=GFM) == f"<p>{literal}</p>\n"
    assert pyromark.html(f"a {markup.code(words)}", options=GFM) == f"<p>a <code>{literal}</code></p>\n"


def test_the_arithmetic_adds_up(checker: Checker) -> None:
    snapshot = checked(f"{FILLER} A zebra and a yak delve into it.", checker)
    page = arithmetic(snapshot, "draft.md")
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in page.splitlines() if line[:1] == "|"]
    adds = [float(row[-1]) for row in rows[2:] if row[1]]
    totals = {row[0].capitalize(): float(row[-1]) for row in rows[2:] if not row[1]}
    assert sum(adds) == pytest.approx(totals.get("Sum", totals["Total"]), abs=0.005 * (len(adds) + 1))
    assert totals["Total"] == pytest.approx(snapshot.assessment.fusion.total, abs=0.005)


@pytest.mark.parametrize(
    ("source", "titles"),
    [
        ("", []),
        ("A zebra.", ["TELL: not weighed · 1 finding"]),
        ("> All of this is somebody else's.", ["TELL: not weighed · 0 findings · some text was left out"]),
        ("Der Hund und die Katze sind nicht mit der Maus in den Garten.", ["TELL: not English · 0 findings"]),
    ],
)
def test_the_lens_gives_no_band_to_what_was_not_weighed(
    checker: Checker, source: str, titles: list[str]
) -> None:
    assert [lens.command.title for lens in lenses(checked(source, checker), URI)] == titles


def word_scores(text: str, ranks: list[int]) -> Answers:
    starts, ends = np.array([word.span() for word in re.finditer(r" ?\S+", text)], np.int32).T
    level = np.full(len(starts), -2, np.float32)
    rank = np.resize(np.array(ranks, np.int32), len(starts))
    return Answers({text: TokenScores(starts, ends, level, level, 2 * level, -level, rank, "test")})


def test_the_heat_map_shades_sentences_where_they_stand_in_the_source(checker: Checker) -> None:
    source = "🦓 **One** two\r\nthree `code` five six. Seven eight nine ten eleven twelve more."
    [subject] = checked(source, checker).plan.requests["probe"].subjects
    means = np.outer([20, -20], np.sign(load_probes(SHIPPED_PROFILE)["smollm2-135m/int8"].weights)).astype(
        np.float16
    )
    starts = np.array([0, subject.text.index("Seven")])
    states = HiddenStates(starts, np.array([8, 8]), means, np.empty(0), "smollm2-135m/int8")
    snapshot = checked(source, Checker(replace(checker.settings, heat_map=True)), Answers({subject: states}))
    assert np.reshape(heat_map(snapshot).data, (-1, 5))[:, :4].tolist() == [
        [0, 0, 14, 0],
        [1, 0, 22, 0],
        [0, 23, 40, 3],
    ]
    assert "orange is most like a machine" in lenses(snapshot, URI)[1].command.title
    for word, side in (("One", "a machine over a person"), ("nine", "a person over a machine")):
        explained = hover(snapshot, source.index(word), markdown=False).contents.value
        assert f"the evidence in this sentence favours {side}" in explained


def test_a_hint_follows_its_paragraph(checker: Checker) -> None:
    source = f"# Title\n\n**{FILLER}**\n"
    snapshot = checked(source, Checker(replace(checker.settings, inlay_hints=True)), word_scores(FILLER, [1]))
    [hint] = hints(snapshot, (0, len(source)))
    assert snapshot.text.offset(hint.position) == len(source) - 1
    figures = [f"Paragraph score {hint.label.removeprefix('TELL ')}", "Perplexity 7.4", "Binoculars 0.50"]
    assert [line.partition(": ")[0] for line in hint.tooltip.split("\n\n")] == figures
    assert hint.tooltip == hover(snapshot, 20, markdown=False).contents.value
    assert hints(snapshot, (0, 5)) == []


def draft_of(snapshot: Snapshot, in_hand: str, *, hovering: bool) -> Draft:
    focus = snapshot.text.source.index(in_hand) + len(in_hand)
    draft = Draft("", None, "markdown", snapshot.text, 0, focus=focus, hovering=hovering, snapshot=snapshot)
    draft.settled.set()
    return draft


def test_the_probe_reads_what_is_typed_at_once_and_slower_work_waits_for_a_pause(checker: Checker) -> None:
    paragraphs = [f"Day {day}. {FILLER}" for day in range(10, 40)]
    snapshot = checked("\n\n".join(paragraphs), Checker(replace(checker.settings, rules=())))
    probe, statistics = (snapshot.plan.requests[name] for name in ("probe", "models"))
    edited = next(text for text in paragraphs if text not in statistics.subjects)
    draft = draft_of(snapshot, edited, hovering=False)
    assert waiting(draft, probe.provider, rested=0) == [StatesOf(edited)]
    assert set(waiting(draft, probe.provider, rested=1)) == set(map(StatesOf, paragraphs))
    assert set(waiting(draft, probe.provider, rested=2)) == {*probe.subjects, *statistics.subjects}


def test_the_paragraph_under_the_pointer_is_read_first_though_it_is_outside_the_sample(
    checker: Checker,
) -> None:
    paragraphs = [f"Day {day}. {FILLER}" for day in range(10, 40)]
    settings = replace(checker.settings, token_budget=400, rules=(("probe", "off"),))
    snapshot = checked("\n\n".join(paragraphs), Checker(settings))
    request = snapshot.plan.requests["models"]
    sample = set(request.subjects)
    edited = next(text for text in paragraphs[12:] if text not in sample)
    first, *rest = waiting(draft_of(snapshot, edited, hovering=True), request.provider)
    assert (first, set(rest)) == (edited, sample)
    distances = [abs(paragraphs.index(text) - paragraphs.index(edited) - 0.49) for text in rest]
    assert distances == sorted(distances)
