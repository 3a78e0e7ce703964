"""The tools as the protocol offers them. Their docstrings are what an agent reads."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from inspect import getdoc
from itertools import count
from typing import Annotated, Any

import anyio
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, ToolAnnotations
from pydantic import Field

from tell_engine.errors import Problem, TellError, unknown
from tell_models import Progress
from tell_server.check.providers import DownloadNotice
from tell_server.mcp.tools import Answer, Form, Tools
from tell_server.output.escaping import one_line
from tell_server.output.terminal import counted

_MOST_PROBLEMS = 10
_INSTRUCTIONS = (
    "TELL finds prose that is hard to read or that reads as if a machine wrote it, and says what to change. "
    "After you write or edit a document for people, call check_files on it, revise it, and check once more. "
    "The aim is clearer prose with every fact kept. TELL gives evidence, and never a verdict on who wrote a "
    "text."
)

Paths = Annotated[
    list[str], Field(min_length=1, description='Files or folders inside the project. "." is all of it.')
]
Format = Annotated[
    Form,
    Field(description="The brief says what to change. json lists each finding, and is several times longer."),
]
UseModels = Annotated[
    bool, Field(description="False skips the language models, which is far faster for many files.")
]
Name = Annotated[
    str | None,
    Field(description="The file that the text is meant for, which decides its format and settings."),
]
Rule = Annotated[str, Field(description="A rule's id as a check gives it in brackets, such as gpt.delve.")]
OneWord = Annotated[
    str | None,
    Field(description="Gives a plan for renaming this word instead, with its uses sorted by meaning."),
]


class _Server(MCPServer[None]):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        """The SDK drops an argument that it does not know, so a misspelt one would silently do nothing."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (stray := sorted(arguments.keys() - known.keys())):
                raise ToolError(unknown("argument", stray[0], known))
        return await super().call_tool(name, arguments, context)


def serve(*, models: bool) -> None:
    """Serves the working folder. The SDK sends whatever a library prints to standard error."""
    # A download would outlast the client's patience, and an agent's call is no consent to one.
    os.environ["HF_HUB_OFFLINE"] = "1"
    tools, queue = Tools(models=models), anyio.CapacityLimiter(1)

    async def check_text(
        context: Context,
        text: str,
        name: Name = None,
        format: Format = "brief",
        use_models: UseModels = True,
    ) -> CallToolResult:
        """Check prose that is not in a file, such as a draft or a pull request's description.

        Says what to change, most important first, with lines and advice. The text is read as Markdown
        unless `name` says otherwise. Use the name COMMIT_EDITMSG for a commit message.
        """
        return await _run(context, partial(tools.check_text, text, name, format, use_models), queue)

    async def check_files(
        context: Context, paths: Paths, format: Format = "brief", use_models: UseModels = True
    ) -> CallToolResult:
        """Check documents on disk: Markdown, plain text, Word, PDF, LaTeX, HTML or comments in code.

        Says what to change in each, most important first, with lines and advice. It changes nothing.
        """
        return await _run(context, partial(tools.check_files, paths, format, use_models), queue)

    async def explain_rule(context: Context, rule: Rule) -> CallToolResult:
        """Explain why a rule marks what it does, with advice and examples."""
        return await _run(context, partial(tools.explain_rule, rule), None)

    async def audit_vocabulary(
        context: Context, paths: Paths, word: OneWord = None, use_models: UseModels = True
    ) -> CallToolResult:
        """Find words that a folder's documents use in several senses or overuse, and wording they repeat."""
        return await _run(context, partial(tools.audit_vocabulary, paths, word, use_models), queue)

    server = _Server("tell", instructions=_INSTRUCTIONS, version=version("tell-ls"), log_level="WARNING")
    harmless = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for tool in (check_text, check_files, explain_rule, audit_vocabulary):
        server.add_tool(tool, description=getdoc(tool), annotations=harmless)
    server.run("stdio")


async def _run(
    context: Context, work: Callable[[Progress], Answer], queue: anyio.CapacityLimiter | None
) -> CallToolResult:
    """In a thread, so that the server still answers. A cancelled call stops at its next step."""
    steps = count(1)

    def progress(stage: str, done: int, total: int) -> None:
        anyio.from_thread.check_cancelled()
        # The protocol wants one number that only grows, and each stage counts from zero.
        message = str(stage) if isinstance(stage, DownloadNotice) else f"{stage}: {done} of {total}"
        anyio.from_thread.run(context.report_progress, next(steps), None, message)

    try:
        text, problems = await anyio.to_thread.run_sync(work, progress, limiter=queue)
    except TellError as error:
        text, problems = "", [Problem(str(error))]
    failed = any(problem.fails for problem in problems)
    parts = (_in_words(problems), text) if failed else (text, _in_words(problems))
    return CallToolResult(content=[TextContent(text=part) for part in parts if part], is_error=failed)


def _in_words(problems: Sequence[Problem]) -> str:
    """Errors come first. A message starts with a file's name, which may be of any length."""
    lines = []
    for problem in sorted(dict.fromkeys(problems), key=lambda problem: not problem.fails):
        name, colon, cause = problem.message.partition(": ")
        kind = "Error" if problem.fails else "Note"
        lines.append(f"{kind}: {one_line(name, 300)}{colon}{one_line(cause, 400)}")
    if (more := len(lines) - _MOST_PROBLEMS) > 0:
        lines[_MOST_PROBLEMS:] = [f"{counted(more, 'more problem')} left out."]
    return "\n".join(lines)
