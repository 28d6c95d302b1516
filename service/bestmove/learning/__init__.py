"""Matches, and the training of models."""
