"""What the model is asked, and how its answer is read."""

import re
from collections.abc import Sequence

from tell_engine.evidence import Finding
from tell_engine.rewriting.excerpt import Excerpt, excerpt_of
from tell_engine.rewriting.markup import Masked

Messages = list[dict[str, str]]

_TASK = (
    "You rewrite paragraphs in plain, simple words. "
    "Keep every fact, number, name, negation and qualifier. Add nothing. "
    "Keep each placeholder, such as {1}, once and in the same order. "
    "Answer with the rewritten paragraph only."
)
_EXAMPLE = (
    "It's worth noting that {1} serves as a robust safeguard, seamlessly transferring 40 GB "
    "to Oslo on a nightly basis. It does not encompass the logs — a crucial detail."
)
"""A small model follows an example far better than an instruction."""
_EXAMPLE_PROBLEMS = ['"It\'s worth noting" delays the point.', '"seamlessly" is empty praise.']
_EXAMPLE_ANSWER = "To be safe, {1} sends 40 GB to Oslo each night. It does not cover the logs."
_SURROUNDING_WORDS = 25
_MOST_FINDINGS = 5

_THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)
_INTRODUCTION = re.compile(r"\A[^\n]{0,100}:[ \t]*\n|\A(?:Rewritten paragraph|Rewrite|Paragraph):")
_AFTERWORD = re.compile(r"\n\n[^\n]{0,40}:[ \t]*\n.*", re.DOTALL)
_WRAPPING = re.compile(r'```\w*\n(.*)\n```|["“]([^"“”]*)["”]', re.DOTALL)
_SECOND_BLOCK = re.compile(r"\n\s*(?:\n|(?:[-+*>]|#+|\d+[.)]) )")


def messages(excerpt: Excerpt, findings: Sequence[Finding], feedback: str = "") -> Messages:
    """What changes between two tries comes last, so that a server can reuse its work on the rest."""
    document, index, text = excerpt.document, excerpt.index, Masked(excerpt).text

    def words_of(neighbour: int) -> list[str]:
        if not 0 <= neighbour < len(document.blocks):
            return []
        return re.sub(r"\bX\d+", "…", Masked(excerpt_of(document, neighbour)).prose.text).split()

    before, after = words_of(index - 1)[-_SURROUNDING_WORDS:], words_of(index + 1)[:_SURROUNDING_WORDS]
    heaviest = sorted(findings, key=lambda finding: -finding.llr)[:_MOST_FINDINGS]
    problems = [_problem(finding, excerpt, text) for finding in heaviest] or ["It could be plainer."]
    request = _request(" ".join(before), " ".join(after), text, problems, feedback)
    example = _request("Backups", "Restoring takes an hour.", _EXAMPLE, _EXAMPLE_PROBLEMS)
    turns = [("system", _TASK), ("user", example), ("assistant", _EXAMPLE_ANSWER), ("user", request)]
    return [{"role": role, "content": content} for role, content in turns]


def paragraph_in(answer: str, original: str) -> str | None:
    """The answer on one line, without what chat models put around it. None unless it is one paragraph."""
    text = _THOUGHTS.sub("", answer.replace("\r\n", "\n")).strip()
    text = _AFTERWORD.sub("", _INTRODUCTION.sub("", text).strip())
    if (wrapped := _WRAPPING.fullmatch(text)) and not _WRAPPING.fullmatch(original):
        text = (wrapped[1] or wrapped[2] or "").strip()
    if not text or _SECOND_BLOCK.search(text):
        return None
    return " ".join(line.strip() for line in text.split("\n"))


def _problem(finding: Finding, excerpt: Excerpt, visible: str) -> str:
    """The advice is left out, because a small model copies its examples into the text."""
    words = excerpt.document.source[finding.start : finding.end].split()
    message, marked = finding.headline or finding.tell.message, " ".join(words)
    if marked not in visible:
        # A headline can quote the marked words, and some of these are hidden from the model.
        return finding.tell.message
    return message if len(words) > 8 or marked.lower() in message.lower() else f'"{marked}": {message}'


def _request(before: str, after: str, text: str, problems: Sequence[str], feedback: str = "") -> str:
    parts = {
        "Text before it: ": before,
        "Text after it: ": after,
        "Paragraph to rewrite:\n": text,
        "Problems:\n": "\n".join(f"- {problem}" for problem in dict.fromkeys(problems)),
        # A small model that reads the paragraph last answers with a copy of it.
        "": f"{feedback} Rewrite the paragraph in simpler words, without these problems.".lstrip(),
    }
    return "\n\n".join(label + part for label, part in parts.items() if part)
