"""Luck: doubles and pips, and what each roll was worth against an average one. It never touches a verdict."""
