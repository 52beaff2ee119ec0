"""The site. Views are thin: they read the request, call, and render."""
