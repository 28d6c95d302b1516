"""Reads what users give: requests, fields typed as text, files of text, and numbers."""
