"""Writes a job's rows, reads them back to resume, and sums them up."""
