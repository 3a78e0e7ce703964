"""What `tell fit` and `tell eval` share."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tell_engine.errors import TellError, how_to_install
from tell_server.check.checker import Checker
from tell_server.config.settings import settings_for
from tell_server.workspace.safe_write import stopping_afterwards

CORPUS = click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))


def require_fit_extra() -> None:
    if not all(map(find_spec, ("sklearn", "scipy", "matplotlib"))):
        raise TellError(f"this needs the fit extra: {how_to_install('fit')}")


def corpus_checker(given: Mapping[str, str | None] | None = None) -> Checker:
    """Under this folder's settings, with the packs' ages pinned to the fit's date so that figures repeat."""
    # A corpus is by many writers, so one writer's habits must not be excused in it.
    checker = Checker(replace(settings_for(Path.cwd(), given), voice=None))
    if checker.problems:
        raise TellError(checker.problems[0])
    checker.context = replace(checker.context, today=checker.context.profile.fitted)
    return checker


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For code that saves its own files. `Output.write` then puts each in its place."""
    with stopping_afterwards(on_signal=sys.exit), TemporaryDirectory(prefix="tell-") as folder:
        yield Path(folder)
