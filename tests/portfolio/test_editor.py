"""Readings reach a real editor session from its worker, and cost nothing where they are not used."""

import subprocess
import sys

from lsp.harness import running
from portfolio.signing import new_signer
from portfolio.texts import BOAT, FIGURATIVE, LITERAL
from tell_models import cache_dir


async def test_the_lens_follows_the_signature_and_the_hover_gives_the_judgement(folder):
    text = (
        f"# {BOAT}\n\n# {FIGURATIVE}\n\n# {LITERAL}\n"  # The pair reads no headings, so it is never loaded.
    )
    (folder / "a.md").write_bytes(text.encode())
    new_signer().sign(folder / "a.md")
    options = {"rules": {"metaphor": "on"}}
    async with running(folder, options, env={"TELL_CACHE_DIR": str(cache_dir())}) as editor:
        buffer = editor.open(text, "a.md")
        await buffer.status(lambda status: not status.provisional)
        await buffer.comes_to_underline(["seam"], "metaphor")
        assert "takes it for a metaphor" in await buffer.hover("seam")
        assert "declared as made by a model" in (await buffer.lenses())[0].command.title

        buffer.replace("brother", "sister")
        await buffer.status(lambda status: not status.provisional)
        assert "tampered" in (await buffer.lenses())[0].command.title


def test_a_plain_check_imports_no_reader(folder):
    (folder / "a.md").write_text(f"{BOAT}\n\n{FIGURATIVE}\n")
    command = [sys.executable, "-X", "importtime", "-m", "tell_server", "check", "--no-models", "a.md"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "tell_server.check.pipeline" in imported
    assert imported.isdisjoint({"tell_models.readers", "c2pa", "torch", "transformers", "onnxruntime"})
