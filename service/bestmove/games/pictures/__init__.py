"""Games as SVG."""
