"""Gives `gunicorn wsgi:app` the defaults of `fairpage serve`."""

from fairpage.web.server import DEFAULTS

globals().update(DEFAULTS)
