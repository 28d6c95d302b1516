"""Plots how the comparisons grow with depth in each game. Counts are the same on every machine."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

import bestmove

PLOT = Path(__file__).parents[2] / "docs" / "images" / "growth.svg"
MOST_NODES = 5_000_000
DEEPEST = 16
GAMES = {
    "tictactoe": "Tic-tac-toe",
    "connect4": "Connect Four",
    "othello": "Othello",
    "checkers": "Checkers",
    "chess": "Chess",
    "mnk": "Five in a row, 15 × 15",
}
STYLES = {"minimax": "s:", "alphabeta": "^--", "engine": "o-"}


def comparisons(game: str, algorithm: str) -> list[int]:
    """For depths 1, 2 and so on from the start, while the search finishes within MOST_NODES."""
    counts = []
    for depth in range(1, DEEPEST + 1):
        try:
            answer = bestmove.search(game, algorithm=algorithm, depth=depth, nodes=MOST_NODES)
        except bestmove.LimitReachedError:
            break
        if answer.stop == "nodes":
            break
        counts.append(answer.comparisons.with_pruning)
        if answer.stop == "solved":
            break
    return counts


def main() -> None:
    figure = Figure(figsize=(10, 6), layout="constrained")
    grid = figure.subplots(2, 3, sharex=True, sharey=True)
    for axes, (game, title) in zip(grid.flat, GAMES.items(), strict=True):
        for algorithm, style in STYLES.items():
            counts = comparisons(game, algorithm)
            axes.semilogy(range(1, len(counts) + 1), counts, style, markersize=4, label=algorithm)
        axes.set(title=title, xticks=range(0, DEEPEST + 1, 4))
        axes.grid(alpha=0.3)
    grid[0, 0].legend(loc="lower right")
    figure.supxlabel("Depth, in plies")
    figure.supylabel("Comparisons (leaves evaluated)")
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "growth"}):
        figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
