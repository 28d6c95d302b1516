"""Trees as text, the lab exercise and pictures."""
