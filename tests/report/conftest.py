import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from cli.project import FILLER, OTTER, Project
from tell_engine.vocabulary.audit import Auditor, Sense, Word
from tell_engine.vocabulary.occurrences import Place
from tell_engine.vocabulary.reference import FILE
from tell_server.config.profiles import SHIPPED_PROFILE
from vocabulary.workspace import GATES, sentences


@pytest.fixture
def project(tmp_path, monkeypatch, tell):
    """Three documents, under a pack and weights of their own so that no test depends on a fit."""
    project = Project(tmp_path / "project", tell)
    project.furnish()
    shutil.copy(SHIPPED_PROFILE / FILE, project.folder / "profile")
    project.write("calm.md", FILLER + "\n" + "\n\n".join(sentences(GATES, 10)))
    project.write("loud.md", f"{FILLER}\nA walrus came, and another walrus. I hope this helps!\n")
    project.write("notes/middling.md", f"# Notes\n\n{FILLER * 2}\n{OTTER}")
    monkeypatch.chdir(project.folder)
    return project


@pytest.fixture
def planted_audit(monkeypatch):
    """The audit lists 21 words. Their example is the otter in notes/middling.md."""
    example = Place(Path("notes/middling.md"), 0, 0, 6, 3, "A ", "sea otter", " swam by.")
    senses, real = [Sense([("sea otter", 5)], 5, [example])], Auditor.audit
    words = [Word(f"otter{n or ''}", 5, 1, 9.0, 0.1, 1.0, [], senses, example, 2.0) for n in range(21)]
    monkeypatch.setattr(Auditor, "audit", lambda auditor: replace(real(auditor), spread=words))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("TELL_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("no chromium on PATH, and TELL_CHROMIUM names none")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, project, tmp_path):
    """Writes the report and opens it from file://. The page must raise no error and ask only for itself."""
    troubles, output = [], tmp_path / "report.html"

    def open_report(address="", arguments=("--no-models",), **options):
        project.tell("report", *arguments, "-o", output)
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda request: request.url == output.as_uri() or troubles.append(request.url))
        page.goto(output.as_uri() + address)
        return page

    yield open_report
    for context in browser.contexts:
        context.close()
    assert troubles == []
