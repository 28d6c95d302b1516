"""A scene as a self-contained SVG image."""

from bestmove.trees.pictures.elements import image, render, tag
from bestmove.trees.pictures.layout import lay_out
from bestmove.trees.pictures.scene import Scene


def draw_svg(scene: Scene) -> str:
    picture = lay_out(scene)
    groups = [tag("g", render(group)) for group in picture.groups]
    return image(scene.title, picture.width, picture.height, groups)
