"""Serves the scripts, styles and logo, and builds the files that stand alone."""
