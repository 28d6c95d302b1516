"""Paints a `scene.Scene` as SVG, as DOT or for a terminal."""
