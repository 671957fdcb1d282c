"""Settling labels and learning from them, shared by Discord and the terminal."""
