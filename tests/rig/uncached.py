"""A configuration for gunicorn, whose clock no test can move: what is not settled is fetched afresh each time."""

from unittest.mock import patch

patch("fairpage.backend.cache.KEEP_UNSETTLED", 0).start()
