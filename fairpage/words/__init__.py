"""The sentences, their translations, and how values are written into them."""
