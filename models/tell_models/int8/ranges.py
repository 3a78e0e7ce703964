"""How much of a byte the activations may use on this processor.

An x86 processor without VNNI adds each two neighbouring products in 16 bits, and clips the sum without
a word. The usual cure is to give up a whole bit. Here each two neighbouring weights are kept from both
being large, which they seldom are anyway, so that such a processor gives up only half a bit.
"""

import numpy as np
from onnxruntime import InferenceSession

FULL_ZERO = 128
"""The code for zero. Codes run from 1 to twice this, less one."""
SAFE_ZERO = 90
LARGEST_PAIR = (2**15 - 1) // (2 * SAFE_ZERO - 1)
"""The most that two neighbouring weights may add up to."""


def widest_zero(range_test: InferenceSession) -> int:
    """Ask the runtime itself, which may not use all that the processor has."""
    feed = {"x": np.ones((16, 64), np.float32), "zero": np.array(FULL_ZERO, np.uint8)}
    (ones,) = range_test.run(None, feed)
    return FULL_ZERO if np.allclose(ones, 1, atol=0.02) else SAFE_ZERO
