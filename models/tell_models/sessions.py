"""ONNX Runtime sessions, set up for a tool that spends most of its life idle."""

from pathlib import Path

import onnxruntime

from tell_models.errors import failing_as


def open_session(model: Path | bytes, threads: int = 1) -> onnxruntime.InferenceSession:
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
