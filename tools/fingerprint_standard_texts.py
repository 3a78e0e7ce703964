"""Rebuilds the fingerprints by which TELL recognises codes of conduct and licences.

    python tools/fingerprint_standard_texts.py FOLDER

FOLDER holds one UTF-8 file for each text, named as the output should name it, such as
`Contributor Covenant 2.1.md` or `MIT License.txt`. A text that is not in the folder keeps the fingerprint
that it has. Only hashes are written, so do not commit the folder.
"""

import json
import sys
from pathlib import Path

from tell_engine.text.formats import MARKDOWN, PLAIN
from tell_engine.text.standard_texts import FINGERPRINTS, fingerprint


def hashes_of(path: Path) -> list[int]:
    """A project may save the text in either format, and the two divide it into different blocks."""
    source = path.read_text(encoding="utf-8-sig")
    blocks = [*MARKDOWN.read(source).blocks, *PLAIN.read(source).blocks]
    return sorted({value for block in blocks if block.prose.words for value in fingerprint(block.prose)})


def main(folder: Path) -> None:
    texts = json.loads(FINGERPRINTS.read_bytes()) if FINGERPRINTS.exists() else {}
    texts |= {path.stem: hashes_of(path) for path in folder.iterdir()}
    lines = (f"{json.dumps(name)}: {json.dumps(texts[name])}" for name in sorted(texts))
    FINGERPRINTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
