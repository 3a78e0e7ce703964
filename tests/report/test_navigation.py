"""Links, addresses and history in the HTML report, in a real Chromium."""

import pytest

from cli.project import FILLER, OTTER
from report.drafts import add_habit

expect = pytest.importorskip("playwright.sync_api", reason="needs `pip install playwright`").expect

VIEW = """({
  top: Math.round(scrollY),
  focus: document.activeElement.outerHTML,
  open: [...document.querySelectorAll("details[open] > summary")].map((summary) => summary.id),
  files: document.querySelector("#files tbody").innerText,
})"""


def test_a_finding_leads_to_its_words_and_on_to_its_rule(opened):
    page = opened()
    page.locator(".first").get_by_role("link", name="middling.md:6").press("Enter")
    expect(page.locator("mark.lit")).to_have_text("sea otter")
    expect(page.locator("mark.lit")).to_be_in_viewport()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#fired").get_by_text("Models are fond of otters.")).to_be_in_viewport()


def test_a_bookmarked_finding_opens_with_its_words_in_view(opened, project):
    project.write("loud.md", f"{FILLER}\n{'A walrus. ' * 12}A sea otter.\n" + f"\n{FILLER}" * 12)
    page = opened()
    address = page.url + page.locator(".first a.path", has_text="loud.md").last.get_attribute("href")
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("mark.lit")).to_be_in_viewport()


def test_a_group_of_phrases_leads_to_its_line(opened, planted_audit):
    page = opened()
    page.locator(".word tr", has_text="sea otter").first.get_by_role("link").click()
    expect(page.locator(".segment:focus")).to_contain_text("sea otter")
    expect(page.locator(".segment:focus")).to_be_in_viewport()


def test_every_use_of_a_habit_can_be_reached_from_its_finding(opened, project):
    add_habit(project)
    page = opened("#file/puffins.md")
    page.get_by_text("All 14 uses").click()
    links = page.locator(".uses a")
    expect(links).to_have_text([f"line {line}" for line in range(3, 31, 2)])
    for number in (0, 13):
        links.nth(number).click()
        expect(page.locator(".segment:has(mark:focus) > p")).to_contain_text(f"puffin number {number} ")
        expect(page.locator("mark:focus")).to_be_in_viewport()
    expect(page.locator("mark.lit")).to_have_count(14)


def test_back_forward_and_reload_return_to_the_same_view_with_the_same_focus(opened):
    page = opened(viewport={"width": 1100, "height": 400})
    page.locator("nav").get_by_role("link", name="Files").click()
    page.locator("#files").get_by_role("button", name="File").click()
    link = page.locator("#files").get_by_role("link", name="loud.md")
    link.focus()
    page.evaluate("scrollBy(0, 60)")
    before = page.evaluate(VIEW)
    link.press("Enter")
    page.locator("#files").get_by_role("button", name="Total").click()
    page.locator(".document[open] [data-note] a").first.focus()
    after = page.evaluate(VIEW)
    assert after["open"][-1] == "file/loud.md"
    page.reload()
    assert page.evaluate(VIEW) == after
    page.go_back()
    expect(link).to_be_focused()
    assert page.evaluate(VIEW) == before
    page.go_forward()
    expect(link).not_to_be_focused()
    assert page.evaluate(VIEW) == after


def test_a_document_that_is_opened_from_the_list_gets_an_address(opened):
    page = opened()
    summary = page.locator(".document > summary", has_text="middling.md")
    summary.click()
    assert page.url.endswith("#file/notes/middling.md")
    summary.click()
    assert page.url.endswith("#documents")


def test_a_bookmark_finds_the_same_file_and_line_after_the_report_is_made_again(opened, project):
    page = opened()
    page.locator(".first").get_by_role("link", name="middling.md:6").click()
    project.write("a-new-first.md", f"{FILLER}\n{OTTER}A walrus, and a walrus. I hope this helps!\n")
    project.write("notes/middling.md", f"# Notes\n\n{FILLER * 2}\nA grey seal swam by.\n")
    bookmarked = opened("#" + page.url.partition("#")[2])
    page.reload()
    for each in (page, bookmarked):
        expect(each.locator(".segment:focus")).to_contain_text("A grey seal swam by.")
        expect(each.locator(".segment:focus")).to_be_in_viewport()


def test_a_paragraph_with_no_finding_has_a_link(opened):
    page = opened("#file/calm.md")
    page.locator(".document[open] .margin").get_by_role("link", name="7", exact=True).click()
    assert page.url.endswith("#file/calm.md:7")
    expect(page.locator(".segment:focus")).to_have_attribute("data-starts", "7")


def test_the_reader_keeps_their_place_when_the_report_is_made_again(opened, project):
    days = [f"On day {number} we sailed on. {FILLER}\n" for number in range(60)]
    project.write("log.md", "".join(days))
    page = opened("#file/log.md")
    page.locator(".document > summary", has_text="loud.md").click()
    day = page.locator(".segment", has_text="On day 40 ")
    day.evaluate("(day) => scrollBy(0, day.getBoundingClientRect().top - 200)")
    project.write("log.md", "".join(days[7:]))
    project.write("a-new-first.md", f"{FILLER}\n{OTTER}A walrus, and a walrus. I hope this helps!\n")
    opened()
    page.reload()
    assert day.bounding_box()["y"] == pytest.approx(200, abs=2)
    expect(page.locator(".document[open]")).to_have_count(2)
