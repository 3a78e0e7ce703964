"""The torch back end: any causal model of transformers, on a GPU if there is one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tell_models.adapter import Adapter
from tell_models.checkpoint import Checkpoint
from tell_models.errors import ModelError, failing_as, loading
from tell_models.scoring import Rows, Scorers, Tokens, batches, padded, probed_layers, split

VERSION = "torch 3"
"""Raise this with any change to the arithmetic. It retires cached scores."""

_BATCH_TOKENS = {"cpu": 512, "mps": 2048, "cuda": 8192}
_FLOAT32_ROWS = 256
"""Logits are widened this many tokens at a time, since the reduction holds several copies."""


def precision(device: str) -> str:
    return "float32" if device == "cpu" else "float16"


def load(
    observer: Checkpoint,
    performer: Checkpoint,
    device: str,
    threads: int | None,
    adapter: Adapter | None = None,
) -> Scorers:
    with failing_as("torch cannot be imported"):
        import torch

    if threads:
        torch.set_num_threads(threads)
    pair = _load_model(observer, device), _load_model(performer, device)
    if adapter:
        states = partial(_states, _adapted(_load_model(observer, device), adapter), [adapter.depth])
    else:
        states = partial(_states, pair[0].base_model, probed_layers(pair[0].config.num_hidden_layers))
    return Scorers(*(partial(_in_batches, read, device) for read in (partial(_scores, *pair), states)))


def _adapted(model: Any, adapter: Adapter) -> Any:
    """The model's first layers, with the adapter merged in."""
    import torch

    body = model.base_model
    body.layers, body.norm = body.layers[: adapter.depth], torch.nn.Identity()
    for name, weights in body.state_dict().items():
        if (change := adapter.change(name)) is not None:
            weights += weights.new_tensor(change)
    return body


def pretrained(kind: str, label: str, source: str | Path, **options: Any) -> Any:
    """A model of the class that transformers calls `kind`, loaded without a word on the terminal."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model, report = getattr(transformers, kind).from_pretrained(source, output_loading_info=True, **options)
    # transformers fills a gap with random weights, as if nothing were wrong. A pooler is never used.
    if missing := [key for key in report["missing_keys"] if "pooler" not in key]:
        raise ModelError(f"{label}: the weights are damaged: {min(missing)} is missing")
    return model.eval()


def _load_model(model: Checkpoint, device: str) -> Any:
    with loading(f"{model.label}: transformers cannot load it"):
        options = {"dtype": precision(device), "trust_remote_code": False}
        return pretrained("AutoModelForCausalLM", model.label, model.folder, **options).to(device)


def _in_batches(
    read: Callable[..., Any], device: str, sequences: Sequence[Tokens]
) -> Iterator[tuple[int, Rows]]:
    """`read` gives the rows of a batch, from what `padded` makes of it."""
    import torch

    pending = batches(sequences, _BATCH_TOKENS[device])
    while pending:
        batch = [sequences[index] for index in pending[0]]
        try:
            with torch.inference_mode():
                rows = read(*(torch.from_numpy(array).to(device) for array in padded(batch))).cpu()
        except RuntimeError as error:
            # Only CUDA has an exception class for this.
            if "out of memory" not in str(error) and "can't allocate memory" not in str(error):
                raise
            if len(batch) == 1:
                raise ModelError(f"the {device} has too little free memory for this pair") from None
            # The batches to come are as large as the one that failed, so they shrink too.
            left = [index for group in pending for index in group]
            smaller = batches([sequences[index] for index in left], len(batch[0]) * len(batch) // 2)
            pending = [[left[place] for place in places] for places in smaller]
            continue
        if not rows.isfinite().all():
            raise ModelError(f"this pair overflows in {precision(device)}; hide the GPU to run it on the CPU")
        yield from zip(pending.pop(0), split(rows.numpy(), batch), strict=True)


def _scores(observer: Any, performer: Any, tokens: Any, targets: Any, real: Any) -> Any:
    import torch

    logits = (model(tokens, use_cache=False).logits[real] for model in (observer, performer))
    pieces = zip(*(part.split(_FLOAT32_ROWS) for part in (*logits, targets)), strict=True)
    return torch.cat([_statistics(*piece) for piece in pieces])


def _states(body: Any, layers: Sequence[int], tokens: Any, _targets: Any, real: Any) -> Any:
    """Each is scaled to a root mean square of one."""
    import torch

    by_layer = body(tokens, use_cache=False, output_hidden_states=True).hidden_states
    states = (by_layer[layer][real].float() for layer in layers)
    return torch.cat([x * (x.square().mean(1, keepdim=True) + 1e-6).rsqrt() for x in states], dim=1)


def _statistics(observer_logits: Any, performer_logits: Any, targets: Any) -> Any:
    import torch

    observer, performer = (logits.float().log_softmax(1) for logits in (observer_logits, performer_logits))
    chosen = [logs.gather(1, targets[:, None]) for logs in (observer, performer)]
    weights = observer.exp()
    mean = (weights * performer).sum(1, keepdim=True)
    variance = (weights * (performer - mean).square()).sum(1, keepdim=True)
    rank = 1 + (observer > chosen[0]).sum(1, keepdim=True).float()
    return torch.cat([*chosen, mean, variance, rank], dim=1)
