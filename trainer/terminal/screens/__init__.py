"""Textual screens. Commands import these late, because Textual is slow to load."""
