"""The book and the endgame tables, judged by their peers."""
