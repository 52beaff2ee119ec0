"""Reads a player's message: its links, ids, pasted files and rolls."""
