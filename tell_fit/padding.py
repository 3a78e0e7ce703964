"""Fits which words of a sentence are padding, and so may be missing from a rewrite.

In padding.txt, the padding is in square brackets. A model wrote and labelled those sentences.
"""

import json
import re
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from tell_engine.text.prose import WORD
from tell_models.readers.meaning import PADDING_FORMAT, PADDING_WEIGHTS, open_meaning


def fit() -> None:
    model, states, labels = open_meaning(lambda *_: None), [], []
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        text = re.sub(r"[\[\]]", "", line)
        states.append(model.word_states(text, [word.span() for word in WORD.finditer(text)]))
        for number, part in enumerate(re.split(r"[\[\]]", line)):
            labels += [number % 2] * len(WORD.findall(part))
    fitted = LogisticRegression(C=0.02, max_iter=1000).fit(np.concatenate(states), labels)
    weights = [round(float(weight), 4) for weight in fitted.coef_[0]]
    stored = {"format": PADDING_FORMAT, "bias": round(float(fitted.intercept_[0]), 4), "weights": weights}
    PADDING_WEIGHTS.write_text(json.dumps(stored) + "\n", encoding="utf-8")


if __name__ == "__main__":
    fit()
