"""Which back end runs a pair, on which device and why, and how ONNX Runtime is set up."""

import platform
import shutil
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from tell_engine.errors import how_to_install
from tell_models.errors import ModelError, failing_as, missing_extra

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Backend = Literal["auto", "onnx", "torch"]


@dataclass(frozen=True)
class Choice:
    backend: Literal["onnx", "torch"]
    device: str
    reason: str


def choose(backend: Backend = "auto") -> Choice:
    if backend not in get_args(Backend):
        raise ModelError(f"{backend!r} is not a back end: choose auto, onnx or torch")
    if backend == "onnx" or (backend == "auto" and not _torch_installed()):
        _require_onnx_installed()
        if backend == "onnx":
            return Choice("onnx", "cpu", "it was asked for")
        return Choice("onnx", "cpu", "the torch extra, which a GPU needs, is not installed")
    if not _torch_installed():
        raise missing_extra("the torch back end", "torch")
    device, reason = _best_device()
    if backend == "auto" and _onnx_installed():
        return Choice("onnx" if device == "cpu" else "torch", device, reason)
    why = "it was asked for" if backend == "torch" else "ONNX Runtime is not installed"
    return Choice("torch", device, f"{why}, and {reason}")


def require_onnx() -> None:
    """Called before a download, which is of no use if the runtime is absent or does not load."""
    _require_onnx_installed()
    with failing_as("ONNX Runtime cannot be imported"):
        import onnxruntime  # noqa: F401


def open_session(model: Path | bytes, threads: int = 1) -> "InferenceSession":
    """Set up for a tool that spends most of its life idle."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # Every batch has another shape, so a memory plan would never be used twice.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    with failing_as("a model's graph is damaged (TELL's cache folder is safe to delete)"):
        # Its fallback would print to standard output, in the middle of our JSON.
        return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=0)


def _require_onnx_installed() -> None:
    if not _onnx_installed():
        raise ModelError(
            "ONNX Runtime is not installed, perhaps because it has no release for this system and this "
            f"Python: use --no-models, or, {how_to_install('onnx')}"
        )


def _onnx_installed() -> bool:
    return all(find_spec(module) for module in ("onnx", "onnxruntime"))


def _torch_installed() -> bool:
    return all(find_spec(module) for module in ("torch", "transformers"))


def _best_device() -> tuple[str, str]:
    # Importing torch takes seconds, so the cheap way to rule out a GPU comes first.
    if not _has_gpu_driver():
        return "cpu", "this machine has no GPU driver"
    with failing_as("torch cannot be imported"):
        import torch

    if torch.cuda.is_available():
        return "cuda", f"torch found {torch.cuda.get_device_name()}"
    if torch.backends.mps.is_available():
        return "mps", "torch found Apple's GPU"
    return "cpu", f"torch {torch.__version__} finds no GPU that it can use"


def _has_gpu_driver() -> bool:
    if sys.platform == "darwin" and platform.machine() == "arm64":
        return True
    devices = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")  # NVIDIA, AMD, and either under WSL
    return any(Path(device).exists() for device in devices) or shutil.which("nvidia-smi") is not None
