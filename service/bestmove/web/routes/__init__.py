"""The views: one blueprint for each group of routes."""
