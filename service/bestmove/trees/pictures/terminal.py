"""A scene as text for a terminal."""

from bestmove.trees.pictures.scene import Figure, Scene

_SHAPES = {"max": "▲ MAX", "min": "▼ MIN", "chance": "● chance"}


def draw_text(scene: Scene) -> str:
    lines = []
    margins = [""]
    for figure in scene.figures:
        branch = ""
        if figure.parent:
            is_last = figure is figure.parent.children[-1]
            margin = margins[figure.level - 1]
            branch = margin + ("└" if is_last else "├") + ("✗ " if figure.is_cut_off else "─ ")
            margins[figure.level :] = [margin + ("   " if is_last else "│  ")]
        lines.append(branch + _label(figure))
    return "\n".join([*lines, "", *scene.caption, ""])


def _label(figure: Figure) -> str:
    shape = _SHAPES[figure.player] if figure.children else ""
    odds = f"(p={figure.probability})" if figure.probability else ""
    title = " ".join(filter(None, [shape, figure.name, odds]))
    value = figure.value
    if title and value:
        value = f"{value[0]} {value[1:]}" if value[0] in "≤≥" else f"= {value}"
    mark = "pruned" if figure.pruned else "★" if figure.on_best_line else ""
    return "  ".join(filter(None, [f"{title} {value}".strip(), " ".join(figure.window), mark]))
