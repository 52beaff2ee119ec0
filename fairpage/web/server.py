"""gunicorn's settings, the same for `fairpage serve` and `gunicorn wsgi:app`. GUNICORN_CMD_ARGS overrides them."""

import gc
import sys
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication

from fairpage.backend.shield import THREADS


def _prepare_worker(worker: Any) -> None:
    # One page makes thousands of short-lived objects, and by default each 700 start a collection.
    gc.freeze()
    gc.set_threshold(10_000)
    # Every thread that waits for the interpreter wakes once in each interval. The default is 5 ms.
    sys.setswitchinterval(0.02)
    if site := worker.wsgi.extensions.get("fairpage"):
        site.shield.fit_to_threads(worker.cfg.threads)


DEFAULTS = {
    "worker_class": "gthread",
    "workers": 2,
    "threads": THREADS,
    "preload_app": True,  # a wrong setting stops the start, and the workers share memory
    "keepalive": 5,
    "graceful_timeout": 10,
    "limit_request_line": 8190,  # room for a pasted link
    "control_socket_disable": True,  # it would be opened in the home folder
    "post_worker_init": _prepare_worker,
}


def run_gunicorn(app: WSGIApplication, address: str) -> None:
    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            given = vars(self.cfg.parser().parse_args(self.cfg.get_cmd_args_from_env()))
            overrides = {name: value for name, value in given.items() if value is not None and name != "args"}
            for name, value in {**DEFAULTS, **overrides, "bind": address}.items():
                self.cfg.set(name, value)

        def load(self) -> WSGIApplication:
            return app

    Server().run()
