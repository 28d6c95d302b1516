"""Searching game positions."""
