"""The findings on whole documents. README.md in this folder says how to update them."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("documents")
DOCUMENTS = sorted([*FOLDER.glob("*.md"), *FOLDER.glob("*.txt")])


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.name)
def test_the_findings_match_the_snapshot(tell, request, monkeypatch, document):
    monkeypatch.chdir(FOLDER)
    result = tell("check", "--no-models", "--format", "json", document.name)
    assert (result.exit_code, result.stderr) == (0, "")
    [checked] = json.loads(result.stdout)["documents"]

    lines = [f"band: {checked['band']}"]
    for finding in sorted(checked["findings"], key=lambda f: (f["start"], f["rule"])):
        position, words = f"{finding['line']}:{finding['column']}", " ".join(finding["text"].split())
        lines.append(f"{position:<7} {finding['rule']:<36} {words}")
        lines += [f"{'':<7} also {other['rule']}" for other in finding["also"]]
    for step in checked["steps"]:
        places = dict.fromkeys(str(use["line"]) for use in step["occurrences"])
        lines.append(f"step    {step['habit'] or step['rule']:<36} lines {', '.join(places)}")

    snapshot = document.with_suffix(".snapshot")
    if request.config.getoption("--update-snapshots"):
        snapshot.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
    expected = snapshot.read_text("utf-8").splitlines()
    assert lines == expected, "if the change is intended, run: pytest tests/snapshots --update-snapshots"
