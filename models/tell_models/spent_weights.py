"""Delete downloaded weights once the int8 graphs have been built from them.

Only a download that was made for a build is marked for this. So a user's own folder is never touched, and
nor are weights that torch or an earlier release fetched. The download's manifest still lists the weights, so
whatever needs them later finds the download incomplete, and fetches it again.
"""

import json
from contextlib import suppress
from pathlib import Path

from tell_models import hub, store
from tell_models.checkpoint import Checkpoint
from tell_models.sources import ModelName

_MARK = "only-for-graphs.json"
_FORMAT = 1


def mark(model: Checkpoint) -> None:
    """The mark keeps the fingerprint, under which the graphs and the scores are stored."""
    record = {"format": _FORMAT, "fingerprint": model.fingerprint}
    (model.folder / _MARK).write_text(json.dumps(record), encoding="utf-8")


def unmark(source: ModelName) -> None:
    if isinstance(source, str):
        (store.download_folder(source) / _MARK).unlink(missing_ok=True)


def delete(source: ModelName) -> None:
    if isinstance(source, str) and _fingerprint(folder := store.download_folder(source)):
        for path in folder.glob("*.safetensors"):
            # Windows does not delete a file that another process has open.
            with suppress(OSError):
                path.unlink()


def on_disk(source: ModelName) -> Checkpoint | None:
    """The model as it is here, which may be without its weights. This never downloads."""
    if isinstance(source, Path):
        return Checkpoint(str(source), source)
    fingerprint = _fingerprint(folder := store.download_folder(source))
    return Checkpoint(source, folder, fingerprint) if hub.has(source, weights=not fingerprint) else None


def _fingerprint(folder: Path) -> str | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        record = json.loads((folder / _MARK).read_bytes())
        return str(record["fingerprint"]) if record["format"] == _FORMAT else None
    return None
