"""Batch jobs and reviews."""
