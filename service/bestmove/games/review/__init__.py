"""Reviews of whole games."""
