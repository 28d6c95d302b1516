"""What a game has learned: its network, its search's settings, its curve and its levels."""
