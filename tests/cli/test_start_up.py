import subprocess
import sys

from cli.project import FILLER

SLOW_TO_IMPORT = {
    *"bs4 huggingface_hub httpx2 jinja2 jsonschema_rs lsprotocol numpy.ma onnx onnxruntime".split(),
    *"pygls pygments rich.console simplemma tokenizers tomlkit tree_sitter yaml".split(),
}


def test_a_check_without_models_imports_no_slow_library_that_it_does_not_use(tmp_path):
    (tmp_path / "a.md").write_text(FILLER * 3)
    command = [sys.executable, "-X", "importtime", "-m", "tell_server", "check", "--no-models", "a.md"]
    command.append("--no-cache")
    # The first check reads the packs' YAML into the cache.
    for _ in range(2):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported and result.stdout.startswith("a.md")
    assert not imported & SLOW_TO_IMPORT
