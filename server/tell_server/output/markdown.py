"""Markdown in which a draft's words, or a stranger's pack, can never become a link, an image or HTML."""

import re

# Only what could take effect is escaped, since some editors show the backslashes. Braces are for site
# generators, and `#12`, `@name` and `:smile:` for GitHub. A last `!` or `#` could join what is put after it.
_ACTIVE = re.compile(
    r"""[\\`*_\[\]<>~|$@{}] | &(?=\#?\w+;) | :(?=//|\w+:) | (?<=www)\. | \#(?=\d)
      | ^[#=] | ^[-+](?!\d) | [!#]$""",
    re.IGNORECASE | re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)]) ")


def as_text(line: str) -> str:
    """`line` must be free of line ends and control characters already."""
    return _LIST_NUMBER.sub(r"\1\\\2 ", _ACTIVE.sub(r"\\\g<0>", line))
