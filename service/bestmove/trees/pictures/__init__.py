"""Paints a `scene.Scene` as SVG, TikZ, PDF, PNG or DOT, or for a terminal."""
