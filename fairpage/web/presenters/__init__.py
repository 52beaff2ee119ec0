"""Prepares reports and figures for the templates."""
