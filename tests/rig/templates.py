"""Lets the apps of one process share compiled templates, which cost each new app a quarter of a second."""

from jinja2 import Environment

_compiled = {}


def compile_once(templates, source, name=None, *rest, **options):
    """Stands in for `Templates.compile`. Sentences and addresses are compiled in, so the edition is in the key."""
    if name is None or options:
        return Environment.compile(templates, source, name, *rest, **options)
    edition = templates.globals["edition"]
    words = edition.language.code, *(path.read_bytes() for path in edition.language.catalogues)
    key = source, name, rest, edition._replace(language=words)
    if key not in _compiled:
        _compiled[key] = Environment.compile(templates, source, name, *rest)
    return _compiled[key]
