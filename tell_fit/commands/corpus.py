"""What `tell fit` and `tell eval` share."""

from collections.abc import Mapping
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import click

from tell_engine.errors import TellError, how_to_install
from tell_server.check.checker import Checker
from tell_server.config.settings import settings_for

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
