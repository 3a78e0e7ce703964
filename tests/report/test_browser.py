"""What the HTML report shows, in a real Chromium with no network."""

import json
import re
from pathlib import Path

import pytest

from cli.project import FILLER
from cli.test_models import EvenPair
from report.drafts import add_habit, add_passage
from tell_engine.attribution.answer import Attribution, Rank

expect = pytest.importorskip("playwright.sync_api", reason="needs `pip install playwright`").expect

PHONE = {"width": 380, "height": 700}
OPEN_ALL = "document.querySelectorAll('details').forEach((details) => (details.open = true))"


def test_it_opens_with_the_result_the_error_rate_and_what_to_fix(opened):
    page = opened()
    expect(page.locator("#result")).to_have_text("1 of 3 files is elevated or strong.")
    expect(page.locator("#limits")).to_contain_text("The language models did not read 2 files")
    expect(page.locator(".first h3").first).to_be_in_viewport()
    expect(page.locator("#policy")).not_to_be_in_viewport()
    expect(page.locator(".first h3").first).to_have_text("A walrus.")
    expect(page.locator("#bands .number")).to_have_text(["0", "1", "1", "1"])
    expect(page.locator("#rate")).to_be_in_viewport()
    expect(page.locator("#policy")).to_contain_text("7 to 1")


def test_the_table_sorts_by_mouse_and_by_keyboard(opened):
    page = opened()
    names = page.locator("#files tbody th")
    expect(names).to_have_text(["loud.md", "notes/middling.md", "calm.md"])
    page.locator("#files").get_by_role("button", name="File").click()
    expect(names).to_have_text(["calm.md", "loud.md", "notes/middling.md"])
    page.locator("#files").get_by_role("button", name="Words", exact=True).press("Enter")
    expect(names).to_have_text(["calm.md", "notes/middling.md", "loud.md"])
    page.keyboard.press("Space")
    expect(names).to_have_text(["loud.md", "notes/middling.md", "calm.md"])
    expect(page.locator("#files [aria-sort=ascending]")).to_have_text("Words")


def test_markup_in_a_document_or_a_name_does_not_run(opened, project):
    name = "\"'><img src=x onerror=window.ran=1>.md"
    markup = "</p></details><script>window.ran=1</script><img src=x onerror='window.ran=1'>"
    escaped = markup.replace("<", "&lt;")
    project.write(name, f"{FILLER}\n{markup}\n\n" + f"A walrus &lt;img src=x> hard gate {escaped}\n\n" * 20)
    project.write(f"unread {name}", b"\0")
    # The page's own policy would stop a script too. Without it, this tests the escaping alone.
    page = opened(bypass_csp=True)
    page.locator("#files").get_by_role("link", name=name).click()
    expect(page.locator(".document[open]")).to_contain_text(markup)
    expect(page.locator("#problems")).to_contain_text(name)
    assert page.evaluate("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 1]


def test_it_follows_the_dark_scheme_and_fits_a_phone(opened):
    page = opened(color_scheme="dark", viewport=PHONE)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    paper = "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    assert page.evaluate(paper) < 50
    page.emulate_media(media="print")
    assert page.evaluate(paper) == 255


def test_paper_gets_all_the_arithmetic_and_the_text_that_was_opened(opened):
    page = opened()
    page.locator(".document > summary").first.click()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".arithmetic:visible")).to_have_count(3)
    expect(page.locator(".text:visible")).to_have_count(1)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator(".document[open]")).to_have_count(1)


def test_each_rules_counts_agree_with_its_list_of_files_and_with_the_json(opened, project):
    add_habit(project)
    project.write("short.md", "A walrus.")
    page = opened()
    body = json.loads(project.tell("report", "--no-models", "--format", "json").stdout)
    rules = [finding["rule"] for document in body["documents"] for finding in document["findings"]]
    shown = {}
    for row, fired in zip(page.locator("#rules tbody tr").all(), body["fired"], strict=True):
        findings, files, uses = shown[fired["rule"]] = [*map(int, row.locator("td").all_inner_texts()[:3])]
        listed = [re.findall(r"\d+", text) for text in row.locator("li .number").all_text_contents()]
        unmarked = re.findall(r"\((\d+) use", "".join(row.locator(".unmarked").all_text_contents()))
        assert findings == sum(int(n) for n, _ in listed) == fired["findings"] == rules.count(fired["rule"])
        assert files == len(listed) == fired["files"]
        assert uses == sum(int(n) for _, n in listed) + sum(map(int, unmarked)) == fired["count"]
    assert (shown["zoo.puffin"], shown["zoo.walrus"]) == ([1, 1, 16], [3, 2, 3])


def test_a_passage_is_on_the_first_screen_in_the_strip_and_around_its_paragraph(opened, project):
    add_passage(project)
    page = opened()
    expect(page.locator("#passages li")).to_contain_text("The whole file is quiet")
    expect(page.locator("#passages li")).to_be_in_viewport()
    summary = page.locator(".document > summary", has_text="mixed.md")
    expect(summary).to_contain_text("1 passage stands out quiet")
    strip, frame = (summary.locator(part).bounding_box() for part in (".strip", ".strip b"))
    assert (frame["x"] - strip["x"]) / strip["width"] == pytest.approx(0.5, abs=0.02)
    page.get_by_role("link", name="mixed.md, lines 7 to 8").click()
    expect(page.locator(".passage:focus .segment > p")).to_have_text(
        [f"A walrus came by. I hope this helps! {FILLER}"]
    )
    expect(page.locator(".passage")).to_be_in_viewport(ratio=1)


def test_a_paragraph_has_a_score_and_a_reason_or_says_that_it_has_none(opened):
    text = opened("#file/loud.md").locator(".document[open] .text")
    expect(text.locator(".score")).to_have_text(["no score", re.compile(r"\+\d\.\d")])
    expect(text.locator(".reason")).to_have_text(["Raised by stock wording."])
    expect(text.locator(".key")).to_contain_text("elevated, from +3")
    text.get_by_role("link", name="How to read the scores").click()
    expect(text.page.get_by_text("how surprised the model is")).to_be_in_viewport()


def test_perplexity_is_printed_beside_each_paragraph_that_the_models_read(opened, project, monkeypatch):
    monkeypatch.setattr("tell_models.readers.pair.open_pair", lambda *_, **__: EvenPair())
    project.configure(rules='judge = "off"')
    reason = opened(arguments=["loud.md"]).locator(".reason").first
    expect(reason).to_contain_text("Perplexity 7.4, Binoculars 0.80.")
    expect(reason).to_be_visible()


def test_a_finding_has_its_advice_and_only_a_replacement_that_is_safe(opened, project):
    project.write("script.xyz", "A sea otter swam by.\n")
    page = opened(arguments=["--no-models", "notes/middling.md", "script.xyz"])
    notes = page.locator("[data-note]")
    expect(notes).to_contain_text(["Try a seal. Try “grey seal”.", "Try a seal."])
    expect(notes.last).not_to_contain_text("grey seal")


def test_a_file_that_was_not_weighed_is_never_called_quiet(opened, project):
    project.write("short.md", "Too short.")
    page = opened()
    for place in ("#files tbody tr", ".document > summary"):
        expect(page.locator(place).last).to_contain_text(re.compile(r"short.md\s+not weighed\s+–"))
    expect(page.locator("#bands tr").last).to_have_text(re.compile(r"not weighed\s+1"))
    assert (
        "quiet"
        not in opened(arguments=["--no-models", "short.md"]).locator("#start > div").first.inner_text()
    )


def test_every_link_to_a_file_names_its_folder_and_tells_an_editor_where_it_is(opened, project):
    names = {"a/README.md", "b/README.md", "c 100%: é#/README.md"}
    for name in names:
        project.write(f"same/{name}", f"{FILLER}\nA walrus.\n")
    page = opened(arguments=["--no-models", project.folder / "same"])
    assert set(page.locator("#to-open a").all_inner_texts()) == names
    expect(page.locator(".first a.path")).to_have_text(re.compile(r"/README.md:3"))
    places = page.locator("a[href^='#file/']").evaluate_all("(all) => all.map((a) => ({ ...a.dataset }))")
    assert {(place["path"], place["line"]) for place in places} == {(n, at) for n in names for at in "13"}
    assert str(project.folder) not in page.content()
    page.locator("#files").get_by_role("link", name="c 100%").click()
    expect(page.locator(".document[open] > summary")).to_contain_text("c 100%: é#/README.md")


def test_a_family_comes_with_its_measured_rate_and_not_the_classifiers(opened, monkeypatch):
    answer = Attribution("It is close.", "gpt", [Rank("gpt", 0.96), Rank("qwen", 0.04)], "chat", right=0.91)
    monkeypatch.setattr("tell_server.report.contents.attribute", lambda assessment: answer)
    page = opened(arguments=["--no-models", "loud.md"])
    expect(page.locator("#attribution li")).to_contain_text("answers like this were right 91% of the time")
    expect(page.locator("body")).not_to_contain_text("96%")


def test_a_list_that_is_cut_short_says_so_and_can_show_the_rest(opened, planted_audit):
    page = opened()
    words = page.locator("#vocabulary .word:visible")
    expect(words).to_have_count(12)
    page.get_by_role("button", name="Showing 12 of 21 words").press("Enter")
    expect(words).to_have_count(21)


def test_a_document_is_shown_as_its_reader_sees_it(opened, project):
    project.write(
        "page.md",
        "## A *title*\n\nשלום עולם, זהו TELL.\n\n**A walrus** is on [the `map`](https://example.org/a)\n"
        "![](b.png) today.\n\n> A **quoted** [line](c.md).\n\n```sh\nmake\n```\n\n"
        "| a | b |\n|---|---|\n| c | d |\n\n<!-- hidden -->\n[e]: https://example.org/e\n",
    )
    paragraphs = opened("#file/page.md").locator(".document[open] .segment > p")
    expect(paragraphs).to_have_text(
        [
            "A title",
            "שלום עולם, זהו TELL.",
            "A walrus is on the map ▫ today.",
            "A quoted line. make",
            "a · b",
            "c · d",
        ]
    )
    expect(paragraphs.locator("mark .strong-text")).to_have_text("walrus")
    expect(paragraphs.nth(1)).to_have_css("direction", "rtl")


def test_each_count_of_what_to_fix_is_the_length_of_the_list_that_it_leads_to(opened, project):
    page = opened(arguments=["--no-models", Path(__file__).parents[1] / "snapshots/documents"])
    links = page.locator(".first a[href^='#tell-']")
    expect(links).to_have_count(5)
    for link in links.all():
        link.click()
        listed = page.locator("details:has(> summary:focus) li .number").all_text_contents()
        findings = sum(int(text.split()[0]) for text in listed)
        assert re.findall(r"\d+", link.inner_text()) == [str(findings), str(len(listed))]
    total = int(page.locator("header a[href='#fired']").inner_text().split()[0])
    for column in ("#rules td.main", "#files td[data-label=Findings]"):
        assert sum(map(int, page.locator(column).all_text_contents())) == total
    assert page.locator("[data-note]").count() == total


def test_a_phone_shows_the_result_and_the_files_on_its_first_screen(opened):
    page = opened(viewport=PHONE)
    for part in ("#result", "#rate", "#to-open", ".to-open a[href='#files']"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_every_number_is_on_a_phones_screen(opened, project):
    add_passage(project)
    project.write(f"{'long-name-' * 8}/plan.md", f"{FILLER}\nA walrus.\n")
    page = opened(viewport=PHONE)
    page.evaluate(OPEN_ALL)
    edges = page.locator(":is(td.number, span.number, .score, nav a):not(.folded *)").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().right)"
    )
    assert 0 < min(edges) < max(edges) <= PHONE["width"]
