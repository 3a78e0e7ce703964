"""`tell rules`: what TELL looks for, and whether a pack does what its examples say."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click

from tell_engine.errors import Problem, TellError, unknown
from tell_engine.instruments.rules.packs import Pack
from tell_engine.instruments.rules.rulebook import failed_examples
from tell_server.check.checker import read_pack_file
from tell_server.check.rule_catalogue import Entry, catalogue, checker_here, rate
from tell_server.cli import FILE, GATE_REACHED, TEXT_OR_JSON, finish
from tell_server.output.as_json import Json, dumps
from tell_server.output.terminal import bold, counted, dim, echo, safe, wrapped

_KEY = (
    "The weight is the score of one finding (its LLR). The other columns show how many times the rule "
    "matched in 1,000 words of text by people and by models. Run `tell explain RULE` for advice and examples."
)


@click.group(invoke_without_command=True)
@click.option("--all", "everything", is_flag=True, help="Include rules that are hidden or switched off.")
@click.option(
    "--pack", "packs", multiple=True, metavar="NAME", help="List only the rules of this pack or instrument."
)
@TEXT_OR_JSON
@click.pass_context
def rules(context: click.Context, everything: bool, packs: tuple[str, ...], form: str) -> None:
    """List the rules that apply in this folder, and how often people and models match each."""
    if context.invoked_subcommand:
        return
    checker = checker_here()
    entries = list(catalogue(checker).values())
    families = {entry.family for entry in entries}
    for name in set(packs) - families:
        raise TellError(unknown("pack", name, families))
    entries = [entry for entry in entries if not packs or entry.family in packs]
    shown = [entry for entry in entries if everything or entry.state == "on"]
    if form == "json":
        click.echo(dumps({"rules": [_as_json(entry) for entry in shown]}))
    else:
        echo(_listing(shown, len(entries) - len(shown)))
    finish(list(map(Problem, checker.problems)))


@rules.command()
@click.argument("files", nargs=-1, type=FILE)
def test(files: tuple[Path, ...]) -> None:
    """Check that each rule matches its own examples, in FILES or in every pack that applies here."""
    packs, problems = _read(files)
    failed = False
    for pack in packs:
        failures = [failure for rule in pack.rules for failure in failed_examples(pack, rule)]
        examples = counted(sum(len(rule.fires) + len(rule.silent) for rule in pack.rules), "example")
        result = f"{len(failures)} failed" if failures else "all hold"
        echo([f"{bold(pack.name)}: {counted(len(pack.rules), 'rule')}, {examples}, {result}"])
        echo(f"  {safe(failure)}" for failure in failures)
        failed |= bool(failures)
    finish(list(map(Problem, problems)), GATE_REACHED if failed else 0)


def _read(files: tuple[Path, ...]) -> tuple[Sequence[Pack], Sequence[str]]:
    if not files:
        checker = checker_here()
        return checker.context.rulebook.packs, checker.problems
    packs, problems = [], []
    for file in files:
        try:
            packs.append(read_pack_file(file))
        except TellError as error:
            problems.append(str(error))
    return packs, problems


_UNSCORED_FAMILIES = ("clarity", "glossary", "passage", "voice")
_NOT_SCORED = "These add nothing to the total."
_MEASURED = "These have no fixed weight. Each is scored by what is measured."


def _listing(entries: list[Entry], left_out: int) -> Iterator[str]:
    size = max((len(entry.tell.id) for entry in entries), default=0)
    for family, group in groupby(entries, lambda entry: entry.family):
        members = list(group)
        pack = members[0].pack
        yield bold(safe(family))
        about = pack.description if pack else _NOT_SCORED if family in _UNSCORED_FAMILIES else _MEASURED
        yield from map(dim, wrapped(about, 2))
        yield dim(f"  {'':<{size}}  weight  people  models")
        for entry in members:
            state = "" if entry.state == "on" else f"  ({entry.state})"
            figures = f"  {safe(entry.tell.id):<{size}}{_figures(entry)}{state}"
            lines = [figures, *wrapped(entry.tell.message, 6)]
            yield from map(dim, lines) if state else lines
        yield ""
    more = f" --all adds the {left_out} that are hidden or off." if left_out else ""
    yield from map(dim, wrapped(f"{counted(len(entries), 'rule')}.{more} {_KEY}"))


def _figures(entry: Entry) -> str:
    weight = "" if entry.weight is None else f"{entry.weight:+.1f}" if entry.weight else "0"
    rates = (rate(entry.fit.human), rate(entry.fit.machine)) if entry.fit else ("", "")
    return "".join(f"{figure or '-':>8}" for figure in (weight, *rates))


def _as_json(entry: Entry) -> Json:
    return {
        **{name: getattr(entry.tell, name) for name in ("id", "message", "rationale", "advice")},
        "pack": entry.family,
        "state": entry.state,
        "weight": entry.weight,
        "human_per_1k": entry.fit and entry.fit.human,
        "machine_per_1k": entry.fit and entry.fit.machine,
    }
