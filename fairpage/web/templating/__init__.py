"""Sets up Jinja: languages, the operator's templates, and compiling."""
