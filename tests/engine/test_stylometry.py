from dataclasses import replace

import pytest

from engine.texts import PLAIN
from tell_engine.instruments.stylometry import measure
from tell_engine.instruments.stylometry.features import FEATURES, values_of
from tell_engine.instruments.stylometry.measures import distance_from
from tell_engine.profile import Curve, FeatureFit, Scale
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings


def value(name, text):
    return values_of(parse(text), {}).get(f"style.{name}")


def marked(name, text):
    findings = Checker(Settings(rules=((f"style.{name}", "on"),))).check(parse(text)).findings
    return [text[finding.start : finding.end] for finding in findings if finding.rule == f"style.{name}"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("semicolons", "One; two; three four.\n\n```\na; b; c; d\n```", 500),
        ("colons", "Note: at 10:30 we left", 1000 / 6),
        ("dashes", "One—two -- three - four – five, well-known", 4000 / 6),
        ("commas", "One, two, and 1,000", 400),
        ("even-sentences", "We sat. We sat down right here now. " * 3, 0.5),
        ("no-stray-sentences", "We sat. We sat down right here now. " * 6, 1),
        ("even-paragraphs", "One.\n\nOne two three.\n\n" * 2, 0.5),
        ("varied-words", "one two three four five " * 20, 0.1),
        ("long-words", "to seven", 3.5),
        ("few-function-words", "the cat of mine", 500),
        ("few-reasons", "Wet because it rained", 250),
        ("transitions", "However, we sat. We stood. " * 3, 50),
        ("bold", "**One** two **three** four", 500),
        ("lists", "# One\n\n- two three four", 750),
        ("tables", "One two\n\n| three | four |\n| - | - |", 500),
        ("headings", "# One\n\ntwo three four", 250),
    ],
)
def test_values(name, text, expected):
    assert value(name, text) == pytest.approx(expected)


def test_the_function_word_mix_is_a_distance_from_nought_to_one():
    reference = {"the": 0.5, "of": 0.5}
    assert distance_from({"the": 4, "of": 4}, reference) == pytest.approx(0, abs=1e-6)
    assert distance_from({"and": 3}, reference) == 1


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("Click **Save**, then **Close**.", 0),
        ("Go to **Settings** → **Sound** > **Volume**.", 0),
        ("It is on the **Shared Files** tab.", 0),
        ("- **Pin size** controls how big the pins are.", 0),
        ("Click **Save** or you will **lose everything**.", 1),
        ("Choose **the cheapest plan**.", 1),
        ("- **Speed:** shows up in every test.", 1),
    ],
)
def test_the_name_of_a_control_is_not_counted_as_bold(text, spans):
    assert value("bold", f"# Help\n\n{text}") == pytest.approx(1000 * spans / (parse(text).words + 1))


def test_the_advice_on_bold_names_a_label_only_if_it_stands_alone():
    sections = "**Tools:**\n\n- **Saw:** for the posts.\n- **Glue**\n\n**Cost:** ten pounds.\n\n" * 12
    assert marked("bold", f"{PLAIN}\n\n{sections}") == ["Tools:"]


def test_code_without_a_fence_is_not_measured():
    code = "for (int i = 0; i < n; i++) { total += cost(i); }"
    assert values_of(parse(f"{PLAIN}\n\n{code}"), {}) == values_of(parse(PLAIN), {})


def test_a_changelog_has_no_style_to_measure():
    assert values_of(parse(f"## 1.2.0\n\n{PLAIN}"), {}) == {}


def test_too_little_to_measure_is_left_out():
    assert value("even-sentences", "We sat. We stood.") is None
    assert value("bold", PLAIN) is None


@pytest.mark.parametrize(("repeats", "places"), [(3, []), (9, ["It lifts the north gate."])])
def test_only_a_cell_as_long_as_a_paragraph_is_to_be_moved_out_of_its_table(repeats, places):
    rows = "| oar | It moves the small boat along. |\n" * 40
    table = f"| part | use |\n| - | - |\n{rows}| winch | {'It lifts the north gate. ' * repeats}|\n"
    assert marked("tables", f"{PLAIN}\n\n{table}") == places


def test_an_outlier_points_at_the_sentence_that_shows_it_best():
    worst = "Oil it; sand it; paint it; hang it; shut it; lock it; leave it."
    text = f"{PLAIN}\nThat was all. {worst}\n\n" + "Dig; fill; wait; look; go.\n\n" * 6
    assert marked("semicolons", text) == [worst]
    assert marked("semicolons", f"<!-- tell-ignore-file style.semicolons -->\n\n{text}") == []


def test_the_finding_of_a_countable_habit_lists_every_use():
    text = (
        f"{PLAIN}\n\nOil it; sand it; paint it; hang it; shut it; lock it.\n\n"
        + "Dig; fill; wait; go.\n\n" * 8
    )
    findings = Checker(Settings(rules=(("style.semicolons", "on"),))).check(parse(text)).findings
    [first] = (finding for finding in findings if finding.rule == "style.semicolons")
    assert sum(text.count(";", *span) for span in first.occurrences) == text.count(";")
    assert (first.start, first.end) in first.occurrences


@pytest.mark.parametrize(
    ("high", "opening"),
    [
        (
            10,
            "The number of semicolons in 1,000 words is 250.0; people's usual range is 0.0 to 10.0. In",
        ),
        (0, "The number of semicolons in 1,000 words is 250; for people it is usually 0. In"),
        (
            249.9,
            "In rhythm, punctuation and word choice, 1 of 1 measures leans toward a machine, though none",
        ),
        (400, "In rhythm, punctuation and word choice, 1 of 1 measures leans toward a machine, though none"),
    ],
    ids=["outside", "people have none", "equal when rounded", "inside"],
)
def test_the_row_quotes_a_feature_only_if_it_is_outside_peoples_range(high, opening):
    def flat(level):
        return Curve([0], [level])

    context = Checker(Settings()).context
    profile = replace(
        context.profile,
        features={"style.semicolons": FeatureFit(flat(1), flat(0), flat(high), flat(900))},
        scales={"stylometry": Scale(flat(1), flat(0))},
    )
    row, _ = measure(parse("Oil it; sand it. " * 20), replace(context, profile=profile))
    assert row.rationale.startswith(opening)


def test_even_sentences_are_marked_three_at_a_time():
    run = "We dug the hole out. We set the post in. We let it all dry."
    assert marked("even-sentences", f"{run}\n\n" * 12) == [run]


@pytest.mark.parametrize("feature", FEATURES, ids=lambda feature: feature.id)
def test_every_feature_can_point_somewhere_and_only_counts_toward_its_own_side(feature):
    text = (
        "# Gates\n\nHowever, the **post** was bad; it had rotted: all of it — the lot. We dug. We set it.\n\n"
        f"- one\n\n| {'A long cell explains something. ' * 9} |\n| - |\n"
    )
    assert any(rating > 0 for block in parse(text).blocks for rating, _ in feature.place(block.prose))
    heights = Checker(Settings()).context.profile.features[feature.id].llr.y
    assert heights == sorted(heights, reverse=not feature.machine_is_high)
