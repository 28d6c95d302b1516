"""Trains a game's network on the engine's own games."""
