"""A scene in Graphviz's DOT language."""

from bestmove.trees.pictures import palette
from bestmove.trees.pictures.scene import Figure, Scene

_SHAPES = {"max": "triangle", "min": "invtriangle", "chance": "ellipse"}
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})


def draw_dot(scene: Scene) -> str:
    ids = {figure: f"n{number}" for number, figure in enumerate(scene.figures)}
    title = _attributes(label="    ".join(scene.caption), labelloc="t", fontname="Helvetica")
    lines = [
        f"graph {title};",
        'graph [ordering="out", splines="line", ranksep="0.4"];',
        'node [fontname="Helvetica", fontsize="12", width="0.5", height="0.45"];',
        'edge [fontname="Helvetica", fontsize="11", arrowhead="none", headport="n", tailport="s"];',
    ]
    for figure in scene.figures:
        lines.append(f"{ids[figure]} {_node(figure)};")
        if figure.parent:
            lines.append(f"{ids[figure.parent]} -> {ids[figure]} {_edge(figure)};")
    return "digraph tree {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _node(figure: Figure) -> str:
    paint = palette.paint(figure)
    lines = [figure.name, figure.value, " ".join(figure.window)]
    return _attributes(
        label="\n".join(filter(None, lines)) or " ",
        margin="0" if figure.children else "0.08",
        shape=_SHAPES[figure.player] if figure.children else "box",
        style="filled,dashed" if figure.pruned else "filled",
        fillcolor=paint.fill,
        color=paint.outline,
        fontcolor=paint.text,
    )


def _edge(figure: Figure) -> str:
    return _attributes(
        label=" ".join(filter(None, ["✗" if figure.is_cut_off else "", figure.probability])),
        fontcolor=palette.CUT if figure.is_cut_off else "",
        color=palette.CUT if figure.is_cut_off else palette.edge_colour(figure),
        style="dashed" if figure.pruned else "",
        penwidth="3" if figure.on_best_line else "",
    )


def _attributes(**values: str) -> str:
    """Those of the attributes that have a value."""
    pairs = (f'{name}="{value.translate(_ESCAPES)}"' for name, value in values.items() if value)
    return f"[{', '.join(pairs)}]"
