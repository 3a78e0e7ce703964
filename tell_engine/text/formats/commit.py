"""Commit messages and the descriptions of pull requests: Markdown, whose trailers and credits are not prose.

`git stripspace` would take out git's comments too, but it gives no offsets.
"""

import re

from tell_engine.text import left_out
from tell_engine.text.blocks import Content
from tell_engine.text.formats import markdown

_SCISSORS = re.compile(r"^\S.{0,15} -{24} >8 -{24}", re.MULTILINE)
_GITS_OWN_COMMENT = re.compile(
    r"""^(\S.{0,15}?) \  (?: -{24}\ >8\  | .{0,80} with\ '\1'\ will\ be
                        | .{0,80} ['"«„“‘「] \s? \1 \s? ['"»“”’」] .*+ (?:\n\1\ .*+){0,3} \n\1\r?$ )""",
    re.VERBOSE | re.MULTILINE,
)
"""It shows what starts a comment, which `core.commentString` can change. Every translation quotes that."""

_FACT = "The text names {} as an author. This is not counted in the total."
_AGENTS = re.compile(
    r"""\b(?: Claude\ (?:Code|Opus|Sonnet|Haiku) | Claude(?=\s*(?:[<(\]:\d]|$)) | (?:GitHub\ )?Copilot
            | ChatGPT | GPT-\d | (?:OpenAI\ )?Codex | Cursor(?:\ ?Agent)?(?=\s*(?:[<(\]]|$))
            | Gemini | aider | Devin[ -]AI | OpenHands | opencode | Windsurf
            | google-labs-jules | Amazon\ Q )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CREDIT = re.compile(
    r"""^[^\w\r\n]{0,8} (?: (?P<key>co-authored-by|co-developed-by|assisted-by|generated-by|made-with):
                          | (?:generated|created|made|written)\ (?:with|by)\ (?=[^\r\n]{1,100}\r?$) )
        (?P<who>[^\r\n]*+)""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_TRAILER = re.compile(
    r"""^(?: (?:[A-Za-z]++-)++(?i:by|to|id|on|url|ref|session):\ [^\r\n]*+ | (?:\w++-)++\w++:\ \S++
           | (?:Fixes|Closes|Resolves|Refs?|Cc|Link|Bug|Issue|See):?
             \ (?:\S++|[^\r\n<]*+<\S++|\w++\ \("[^\r\n]*+)
           | \(cherry\ picked\ from\ commit\ \w++\) ) [ \t]*+ (?=\r?$)""",
    re.VERBOSE | re.MULTILINE,
)


def read(source: str) -> Content:
    source = re.sub(r"\r(?!\n)", "\n", source)
    sign = own[1] if (own := _GITS_OWN_COMMENT.search(source)) else "#"
    message = source[: scissors.start()] if (scissors := _SCISSORS.search(source)) else source
    comment = re.compile(rf"^{re.escape(sign)}[ \t]*+(tell-[^\r\n]*+)?[^\r\n]*+", re.MULTILINE)
    content = read_description(comment.sub(_blanked, message))
    # Git takes comments out only of a message that it has opened in an editor.
    if not own:
        for lines in re.finditer(r"(?:^#.*+\n?)++", message, re.MULTILINE):
            content.skip(left_out.COMMENT, lines[0].replace("#", " "), lines.span())
    content.comments += [(line[1], line.span()) for line in comment.finditer(message) if line[1]]
    content.comments.sort(key=lambda comment: comment[1])
    return content


def read_description(source: str) -> Content:
    agents: list[str] = []

    def without_credit(line: re.Match[str]) -> str:
        who = line["who"].strip(" [")
        # Without a trailer's key, more words in lower case show that the line is an ordinary sentence.
        if (agent := _AGENTS.match(who)) and (line["key"] or not re.search(" [a-z]", who)):
            agents.append(agent[0])
        elif not line["key"]:
            return line[0]
        return _blanked(line)

    content = markdown.read(_TRAILER.sub(_blanked, _CREDIT.sub(without_credit, source)))
    for trailer in _TRAILER.finditer(source):
        content.skip(left_out.MARKUP, trailer[0], trailer.span())
    content.facts = [_FACT.format(agent) for agent in dict.fromkeys(agents)]
    return content


def _blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])
