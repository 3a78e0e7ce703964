"""Of a text in several languages, the English part is checked and the rest is counted."""

import pytest

from tell_engine.text import parse
from text.annotated import prose

ENGLISH = "The kettle is on, and the cat has gone out for the night."
FOREIGN = {
    "German": "Der Zug ist nicht pünktlich, und das ist eine Sache, die sich nicht ändert.",
    "French": "Le train est en retard et les gens ne sont pas contents dans la gare.",
    "Spanish": "El tren llega tarde y los viajeros esperan con paciencia en la estación.",
    "Dutch": "De trein is te laat en we weten niet of het een storing van de wissel is.",
    "Czech": "Vlak má zpoždění a cestující čekají na nádraží už několik hodin.",
    "Russian": "Поезд опаздывает, и пассажиры уже давно ждут его на станции.",
    "Chinese": "电车晚点了，大家都在车站等着。天黑以后又下起了大雨，我们只好走路回家去吃晚饭。",
}
KEPT = [
    "Fix build; bump deps; tag release; ping ops; rerun flaky tests; update docs.",
    "Add locales en de es ja se na plus fallback logic",
    "Juan de la Cruz, Ana de los Santos, Piet van der Berg, Luca di Stefano, Eva von Essen",
    "Фёдор Михайлович Достоевский, Лев Николаевич Толстой",
    "王小明",
    "# Le train et la gare",
    "She said that it was the plat du jour, and that la vie est une chose which we must enjoy.",
]


@pytest.mark.parametrize("foreign", FOREIGN.values(), ids=FOREIGN)
def test_the_english_paragraph_is_checked_and_the_others_are_counted(foreign):
    document = parse("\n\n".join([foreign, foreign, ENGLISH, foreign]))
    assert ([block.prose.text for block in document.blocks], document.english) == ([ENGLISH], True)
    (sentence,) = document.left_out
    assert sentence.startswith("3 paragraphs are not in English, so they were left out of the check (")


@pytest.mark.parametrize("name", ["German", "French", "Russian", "Chinese"])
def test_a_foreign_text_with_an_english_heading_is_not_english(name):
    document = parse(f"# Getting started\n\n{FOREIGN[name]}\n\n{FOREIGN[name]}")
    assert (len(document.blocks), document.english, document.left_out) == (3, False, [])


@pytest.mark.parametrize("kept", KEPT)
def test_notes_names_and_short_headings_are_never_left_out(kept):
    source = "\n\n".join([*[ENGLISH] * 3, kept])
    assert prose(f"{source}\n\n{FOREIGN['German']}") == prose(source)
    assert len(prose(source)) == 4


def test_a_short_foreign_line_is_left_out_only_beside_a_whole_paragraph():
    source = f"{ENGLISH}\n\nDas ist nicht gut."
    assert parse(source).left_out == []
    assert prose(f"{source}\n\n{FOREIGN['German']}") == [ENGLISH]
