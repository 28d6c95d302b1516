"""Plots: an experiment's means, and strength in training."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from bestmove.cli.output import PLOT_TITLE, STRENGTH_TITLE
from bestmove.learning.answers import Strength
from bestmove.trees.studies import Mean

_MARKERS = "osD^v"


def save_plot(means: Sequence[Mean], path: Path) -> None:
    """A panel for each order, in the format that the file's extension names."""
    orders = list(dict.fromkeys(mean.order for mean in means))
    algorithms = list(dict.fromkeys(mean.algorithm for mean in means))
    depths = sorted({mean.depth for mean in means})
    figure = Figure(figsize=(1 + 4 * len(orders), 4.5), layout="constrained")
    panels = figure.subplots(1, len(orders), sharey=True, squeeze=False)[0]
    for panel, order in zip(panels, orders, strict=True):
        for algorithm, marker in zip(algorithms, _MARKERS, strict=False):
            line = {m.depth: m.mean for m in means if (m.order, m.algorithm) == (order, algorithm)}
            panel.plot(depths, [line[d] for d in depths], marker=marker, label=algorithm, alpha=0.8)
        minimum = {mean.depth: mean.knuth_moore for mean in means}
        panel.plot(depths, [minimum[d] for d in depths], "k:", label="Knuth–Moore minimum")
        panel.set(title=f"{order} order", xlabel="depth", xticks=depths, yscale="log")
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("mean comparisons")
    panels[0].legend()
    figure.suptitle(f"Random trees with branching {means[0].branching}")
    figure.savefig(path, dpi=150, metadata={"Title": PLOT_TITLE})


def save_strength(strength: Sequence[Strength], game: str, path: Path) -> None:
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    panel = figure.subplots()
    minutes, ratings = [0, *(s.seconds / 60 for s in strength)], [0, *(s.elo for s in strength)]
    panel.plot(minutes, ratings, marker="o")
    panel.set(xlabel="minutes of training", ylabel="Elo above the engine at the start")
    panel.set_title(game, parse_math=False)
    panel.grid(alpha=0.3)
    figure.savefig(path, dpi=150, metadata={"Title": STRENGTH_TITLE})
