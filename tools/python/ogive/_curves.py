"""The questions' curves and information, as values and as plots."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ._calling import NotFound, run
from ._columns import text_of
from ._fitting import Parameters, readable_parameters

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ABILITIES = np.linspace(-4, 4, 81)
MOST_NAMED = 10  # As many as matplotlib has colours.


def chosen_curves(parameters: Parameters, items: Any, abilities: Any) -> list[dict[str, Any]]:
    every: list[dict[str, Any]] = run(lambda call: call.curves(abilities.tolist()),
                                      parameters=[readable_parameters(parameters)])
    if items is None:
        return every
    by_id = {curve["item"]: curve for curve in every}
    ids = list(map(text_of, items if isinstance(items, Iterable) and not isinstance(items, str) else [items]))
    if unknown := [item for item in ids if item not in by_id]:
        raise NotFound(f'the parameters have no item "{unknown[0]}"')
    return [by_id[item] for item in ids]


def curves(parameters: Parameters, items: Any = None, *, abilities: Iterable[float] | None = None) -> pd.DataFrame:
    """Each outcome's probability and each question's information, by ability.

    parameters: a Fit, or a frame or a file with the columns item, a, b and so on
    items: one id or several (default: all)
    abilities: where to work them out (default: from -4 to 4 in steps of 0.1)

    Gives item, outcome, ability, probability and information. An outcome is "right", a part mark such as "score 2" or a
    wrong answer such as "answer B". The information is the whole question's, and so the same for each outcome.
    """
    grid = ABILITIES if abilities is None else np.fromiter(abilities, float)
    if not np.isfinite(grid).all():
        raise ValueError("the abilities must be finite")
    rows = [(curve["item"], outcome, *values) for curve in chosen_curves(parameters, items, grid)
            for outcome, chances in curve["outcomes"].items() for values in zip(grid, chances, curve["information"])]
    return pd.DataFrame(rows, columns=["item", "outcome", "ability", "probability", "information"])


def plain(text: str) -> str:
    """matplotlib takes what stands between dollar signs for mathematics."""
    return text.replace("$", r"\$")


def draw(lines: list[tuple[str, Any]], ax: Axes | None, label: str) -> Axes:
    """A few lines get names and colours, and many are drawn alike."""
    if ax is None:
        try:
            from matplotlib import pyplot
        except ImportError as error:
            raise ImportError("plots need matplotlib; ogive.curves() gives their values without it") from error
        ax = pyplot.subplots()[1]
    if len(lines) > MOST_NAMED:
        ax.plot(ABILITIES, np.transpose([values for _, values in lines]), color="C0", linewidth=1,
                alpha=max(0.08, 2.5 / len(lines) ** 0.5))
    elif lines:
        drawn, names = ax.get_legend_handles_labels()
        drawn += [ax.plot(ABILITIES, values, label=plain(name))[0] for name, values in lines]
        # Named afterwards, since matplotlib would drop a name that starts with "_".
        legend = ax.legend(drawn, ["name"] * len(drawn), frameon=False)
        for text, name in zip(legend.get_texts(), [*names, *(plain(name) for name, _ in lines)]):
            text.set_text(name)
    ax.set(xlabel="Ability", ylabel=label, xlim=(ABILITIES[0], ABILITIES[-1]))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def plot_curves(parameters: Parameters, items: Any = None, *, ax: Axes | None = None) -> Axes:
    """Plot the chance of full marks for several questions, or that of each outcome for one.

    items: one id or several (default: all)
    ax: where to draw (default: a new figure)
    """
    chosen = chosen_curves(parameters, items, ABILITIES)
    if len(chosen) == 1:
        ax = draw(list(chosen[0]["outcomes"].items()), ax, "Probability")
        ax.set_title(plain(f"Question {chosen[0]['item']}"))
    else:
        ax = draw([(curve["item"], curve["outcomes"].get("right") or [*curve["outcomes"].values()][-1])
                   for curve in chosen], ax, "Probability of full marks")
    ax.set_ylim(0, 1)
    return ax


def plot_information(parameters: Parameters, items: Any = None, *, ax: Axes | None = None) -> Axes:
    """Plot the information of the whole test, or that of each of the `items`.

    ax: where to draw (default: a new figure)
    """
    chosen = chosen_curves(parameters, items, ABILITIES)
    lines = [(curve["item"], curve["information"]) for curve in chosen]
    if items is None and lines:
        lines = [(f"All {len(lines):,} questions", np.sum([values for _, values in lines], axis=0))]
    ax = draw(lines, ax, "Information")
    ax.autoscale(axis="y")
    ax.set_ylim(bottom=0)
    return ax
