"""Exercises, their printed sheets, and the marking of students' answers."""
