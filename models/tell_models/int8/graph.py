"""A small way to write an ONNX graph. Weights go straight to disk, so no model is ever held whole."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

Value = str | NDArray[Any] | np.generic
"""The name of a tensor in the graph, or a constant."""

_INLINE_BYTES = 1024
# ONNX Runtime maps weights into memory at this alignment, so unused embeddings are never read.
_ALIGNMENT = 4096


@dataclass(frozen=True)
class Graph:
    path: Path
    nodes: list[NodeProto] = field(default_factory=list)
    constants: list[TensorProto] = field(default_factory=list)
    inputs: list[ValueInfoProto] = field(default_factory=list)

    def input(self, name: str, dtype: type[np.generic], *shape: int | str) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def op(self, kind: str, *inputs: Value, **attributes: Any) -> str:
        return self.ops(kind, *inputs, outputs=1, **attributes)[0]

    def ops(self, kind: str, *inputs: Value, outputs: int, **attributes: Any) -> list[str]:
        """Add a node. `kind` may start with a domain, as in com.microsoft.QuickGelu."""
        domain, _, kind = kind.rpartition(".")
        names = [f"{kind}_{len(self.nodes)}_{index}" for index in range(outputs)]
        sources = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self.nodes.append(helper.make_node(kind, sources, names, domain=domain, **attributes))
        return names

    def to_float(self, x: str) -> str:
        return self.op("Cast", x, to=TensorProto.FLOAT)

    def constant(self, value: NDArray[Any] | np.generic) -> str:
        name = f"constant_{len(self.constants)}"
        if value.nbytes <= _INLINE_BYTES:
            self.constants.append(numpy_helper.from_array(np.asarray(value), name))
            return name
        tensor = TensorProto(name=name, dims=value.shape, data_location=TensorProto.EXTERNAL)
        tensor.data_type = helper.np_dtype_to_tensor_dtype(value.dtype)
        weights = self.path.with_suffix(".weights")
        with weights.open("ab") as file:
            file.write(bytes(-file.tell() % _ALIGNMENT))
            tensor.external_data.add(key="location", value=weights.name)
            tensor.external_data.add(key="offset", value=str(file.tell()))
            tensor.external_data.add(key="length", value=str(value.nbytes))
            file.write(np.ascontiguousarray(value).data)
        self.constants.append(tensor)
        return name

    def save(self, *outputs: str) -> None:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, self.path.stem, self.inputs, results, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        # onnx would stamp its newest format, which the runtime may not read yet.
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        self.path.write_bytes(model.SerializeToString())


def ints(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)
