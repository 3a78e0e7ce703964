"""Writes the files of a profile that several kinds of fit share. The engine reads them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from tell_engine.instruments import probe
from tell_engine.instruments.phrasing import model as phrasing
from tell_engine.profile import FORMAT, Profile


def save_profile(profile: Profile) -> None:
    """One entry a line, so that a refit reads well in a diff."""

    def entries(table: Mapping[str, Any]) -> str:
        lines = (f"\n  {json.dumps(name)}: {json.dumps(fit, default=vars)}" for name, fit in table.items())
        return "{" + ",".join(lines) + "\n }"

    tables = {name: table for name, table in vars(profile).items() if isinstance(table, Mapping)}
    body = "".join(f',\n "{name}": {entries(table)}' for name, table in tables.items())
    profile.folder.mkdir(parents=True, exist_ok=True)
    text = f'{{\n "format": {FORMAT},\n "fitted": "{profile.fitted}"{body}\n}}\n'
    (profile.folder / "profile.json").write_text(text, encoding="utf-8")


def save_model(model: phrasing.PhrasingModel, folder: Path) -> None:
    used = model.idf > 0
    # Not compressed, which would save a third of the file and double the time to load it.
    np.savez(
        folder / phrasing.FILE,
        format=phrasing.FORMAT,
        words=np.array(model.lexicon.words),
        classes=model.lexicon.classes,
        used=np.packbits(used),
        idf=model.idf[used].astype(np.float16),
        weights=model.weights[used].astype(np.float16),
        bias=model.bias,
    )


def save_probes(probes: Mapping[str, probe.Probe], folder: Path) -> None:
    """By the name of the pair that each was fitted for."""
    rows = {f"probe{n}": np.append(each.weights, each.bias) for n, each in enumerate(probes.values())}
    np.savez(folder / probe.FILE, format=probe.FORMAT, pairs=np.array(list(probes)), **rows)  # type: ignore[arg-type]
