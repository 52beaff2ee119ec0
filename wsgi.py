"""For `gunicorn wsgi:app`, which also reads gunicorn.conf.py from this folder."""

from fairpage import create_app

app = create_app()
