"""A PDF's paragraphs, headings and lists are found from how its pages look."""

import sys

import pytest

from documents.made import (
    PICTURE,
    PLAIN,
    READ,
    TOLD,
    assert_planted,
    checked,
    counted,
    line,
    pdf,
    prose,
    shape,
    shape_of_markdown,
)
from tell_engine.text.formats.pdf import extract

FULL = "We left the harbour at six and had the wind behind us as far as the point, and"


def test_the_layout_gives_the_blocks_of_the_same_markdown():
    page = (
        line(720, "|B|Tides", size=18)
        + line(690, FULL)
        + line(676, "then we called |C|ebb|R| at |I|low|R| water.")
        + line(662, "A paragraph follows a short line.")
        + line(640, "|C|delve = 1")
        + line(618, "• |B|Rope:|R| wet")
        + line(604, "|C|o |R|Coiled", x=100)
        + line(590, "• Chain")
        + line(560, "|B|Port")
        + line(560, "|B|Depth", x=300)
    )
    assert shape(extract(pdf(page)).content.blocks) == shape_of_markdown(
        f"# Tides\n\n{FULL}\nthen we called `ebb` at *low* water.\n\nA paragraph follows a short line.\n\n"
        "```\ndelve = 1\n```\n\n- **Rope:** wet\n  - Coiled\n- Chain\n\n| Port | Depth |\n| - | - |\n"
    )


def test_a_paragraph_runs_on_over_a_page_and_past_its_header_and_number():
    bodies = [FULL, "then we waited.", "It rained."]
    pages = (line(760, "The log") + line(700, text) + line(40, n, x=300) for n, text in enumerate(bodies, 1))
    extracted = extract(pdf(*pages))
    assert prose(extracted) == [f"{FULL} then we waited.", "It rained."]
    starts = {str(place): extracted.source[place.start :][:4] for place in extracted.places}
    assert starts == {"page 1": "We l", "page 2": "then", "page 3": "It r"}


def test_body_text_that_two_pages_share_is_no_header():
    assert (
        prose(extract(pdf(*[line(700, FULL) + line(686, "then we waited.")] * 2)))
        == [f"{FULL} then we waited."] * 2
    )


def test_a_hyphen_at_the_end_of_a_line_stays_only_in_a_compound():
    lines = [
        "The pilot book gives an exam-",
        "ple of a harbour that is well-",
        "kept by its own large-",
        "scale crew.",
    ]
    extracted = extract(pdf("".join(line(700 - 14 * n, text) for n, text in enumerate(lines))))
    assert prose(extracted) == [
        "The pilot book gives an example of a harbour that is well-kept by its own large-scale crew."
    ]


def test_two_columns_are_read_one_after_the_other():
    left = "".join(line(700 - 14 * n, "and the tide went out again") for n in range(12))
    extracted = extract(pdf(left + line(700, "until it was dark.", x=320)))
    assert shape(extracted.content.blocks) == shape_of_markdown(
        "and the tide went out again " * 12 + "until it was dark."
    )


def test_a_scanned_page_among_others_is_named():
    extracted = extract(pdf(line(700, FULL), PICTURE))
    assert prose(extracted) == [FULL]
    assert extracted.left_out == ["Page 2 is a picture or a scan, so it could not be read."]


LEAD = line(700, FULL) + line(686, "the pilot book says this of it:")
WRAPPED = [
    FULL,
    FULL,
    "and so we came at last to a harbour that the pilot book calls a rich",
    "tapestry of boats.",
]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (LEAD + line(660, f"|C|{TOLD}", size=10), READ),
        (LEAD + line(660, TOLD, x=108), counted("Quotations", "page 1")),
        (
            LEAD + line(660, TOLD.removesuffix(" low water."), x=108) + line(646, "low water.", x=126),
            counted("Quotations", "page 1"),
        ),
        (LEAD + line(660, FULL, x=90) + line(646, f"we ate. {TOLD}"), READ),
        (
            "".join(line(700 - 24 * n, n + 1, x=40) + line(700 - 24 * n, t) for n, t in enumerate(WRAPPED)),
            READ,
        ),
        (
            LEAD + line(650, "|B|References") + line(620, f"Ash 1999. {TOLD}"),
            counted("References", "page 1", 17),
        ),
    ],
    ids=["typewriter", "indented", "hanging", "first line", "line numbers", "references"],
)
def test_the_command_reads_only_the_writers_own_text(tell, tmp_path, page, expected):
    assert checked(tell, tmp_path / "a.pdf", pdf(page)) == expected


def test_running_heads_may_alternate(tell, tmp_path):
    heads = ["A rich tapestry", "The ship's log"] * 2
    pages = (line(760, head) + line(700 - 20 * n, PLAIN) for n, head in enumerate(heads))
    assert checked(tell, tmp_path / "a.pdf", pdf(*pages))[0] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
def test_a_worker_that_is_killed_is_not_taken_for_a_damaged_file(tell, tmp_path, monkeypatch):
    (worker := tmp_path / "worker.py").write_text("import os\nos.kill(os.getpid(), 9)")
    monkeypatch.setattr("tell_engine.text.formats.pdf._WORKER", worker)
    (path := tmp_path / "a.pdf").write_bytes(pdf(LEAD))
    result = tell("check", "--no-models", path)
    assert result.exit_code == 2
    assert "the process that reads PDFs was killed (SIGKILL)" in " ".join(result.stderr.split())


@pytest.mark.parametrize("seed", range(2))
def test_a_planted_sentence_is_found_at_its_place_or_counted_once(seed):
    constructs = [
        *((line(660, text), "") for text in ("§", "• §", "|C|§", "|I|§")),
        (line(660, "§", size=18), ""),
        (line(660, "§", x=108), "QUOTATION"),
    ]

    def extracted(parts):
        moved = (f"q 1 0 0 1 0 {-90 * n} cm {LEAD}{part} Q " for n, part in enumerate(parts))
        return extract(pdf("".join(moved)))

    assert_planted(constructs, extracted, seed)
