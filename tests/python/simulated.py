"""Simulated responses, in each shape that the package takes."""

import numpy as np
import pandas as pd


def wide_frame(values):
    return pd.DataFrame(values, index=[f"u{row}" for row in range(len(values))],
                        columns=[f"q{column}" for column in range(values.shape[1])]).rename_axis("learner")


def scores(learners=200, items=6, top=1, missing=0.1, seed=1):
    """A wide frame of whole numbers up to `top`, as floats with NaN. Everybody has answered the first question."""
    generator = np.random.default_rng(seed)
    log_odds = 1.3 * generator.normal(size=(learners, 1)) - np.linspace(-1, 1, items)
    values = generator.binomial(top, 1 / (1 + np.exp(-log_odds))).astype(float)
    values[:, 1:][generator.random((learners, items - 1)) < missing] = np.nan
    return wide_frame(values)


def long_frame(wide, title="correct"):
    rows = [(learner, item, value) for learner, row in zip(wide.index, wide.to_numpy())
            for item, value in zip(wide.columns, row) if not pd.isna(value)]
    frame = pd.DataFrame(rows, columns=["learner", "item", title])
    return frame.astype({title: int}) if frame[title].dtype == float else frame


def choices():
    """A wide frame of letters. The key is always A."""
    marks = scores(missing=0).to_numpy()
    return wide_frame(np.where(marks == 1, "A", np.random.default_rng(2).choice(list("BCD"), marks.shape)))


def whole_answers():
    frame = long_frame(choices(), "answer")
    return frame.assign(correct=(frame["answer"] == "A").astype(int))
