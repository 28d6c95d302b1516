"""Searching explicit trees."""
