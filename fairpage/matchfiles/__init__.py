"""Reads players' match files, and compares one with a record."""
