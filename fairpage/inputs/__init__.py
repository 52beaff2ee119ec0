"""Reads what people bring: typed dice, match files, id lists and complaints."""
