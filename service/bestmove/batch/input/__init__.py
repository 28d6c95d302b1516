"""Reads the rows of a job's input, in any of its formats."""
