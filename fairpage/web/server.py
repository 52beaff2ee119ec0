"""gunicorn's settings, the same for `fairpage serve` and `gunicorn wsgi:app`. GUNICORN_CMD_ARGS overrides them."""

import gc
import logging
import re
import sys
from collections.abc import Callable, Mapping
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import Application

from fairpage.backend.cache import THREADS
from fairpage.words.tables import message

HISTORY_KEY = re.compile(r"(history(?:=|%3D|%253D))[^&\s]+", re.IGNORECASE)


def _hide_history_keys(record: logging.LogRecord) -> bool:
    """gunicorn writes a request's address into its access log, and into the error log when the request fails."""
    record.msg, record.args = HISTORY_KEY.sub(r"\1-", record.getMessage()), ()
    return True


def tune_interpreter() -> None:
    # One page makes thousands of short-lived objects, and by default each 700 start a collection.
    gc.freeze()
    gc.set_threshold(10_000)
    # Every thread that waits for the interpreter wakes once in each interval. The default is 5 ms.
    sys.setswitchinterval(0.02)


def _prepare_worker(worker: Any) -> None:
    tune_interpreter()
    for name in ("gunicorn.access", "gunicorn.error"):
        logging.getLogger(name).addFilter(_hide_history_keys)
    if site := worker.wsgi.extensions.get("fairpage"):
        site.cache.fit_to_threads(worker.cfg.threads)
        site.luck.start()  # so that old uploads are deleted even if nobody comes


def _finish_luck_jobs(_: Any, worker: Any) -> None:
    """Stores the luck that a worker is measuring. Workers that are recycled sooner than a job ends would store none."""
    if hasattr(worker, "wsgi") and (site := worker.wsgi.extensions.get("fairpage")):
        site.luck.stop(wait=5)


DEFAULTS = {
    "worker_class": "gthread",
    "workers": 2,
    "threads": THREADS,
    "preload_app": True,  # a wrong setting stops the start, and the workers share memory
    "keepalive": 5,
    "graceful_timeout": 10,
    "limit_request_line": 8190,  # room for a pasted link
    "control_socket_disable": True,  # it would be opened in the home folder
    "forwarder_headers": "",  # or a visitor's SCRIPT_NAME header, passed on by a proxy, would choose the prefix
    "post_worker_init": _prepare_worker,
    "worker_exit": _finish_luck_jobs,
}


def run_gunicorn(app: WSGIApplication, address: str) -> None:
    class Server(Application):  # type: ignore[misc]
        def load_config(self) -> None:
            """In gunicorn's own order: the defaults, a file named by --config, then the other options."""
            given = vars(self.cfg.parser().parse_args(self.cfg.get_cmd_args_from_env()))
            self._set(DEFAULTS | {"bind": address})
            if given["config"]:
                self.load_config_from_file(given["config"])
            self._set({name: value for name, value in given.items() if value is not None and name != "args"})
            if self.cfg.bind != [address]:
                print(message("commands.bind-unused", address=address), file=sys.stderr)
            self._set({"bind": address, "post_worker_init": _after_preparing(self.cfg.post_worker_init)})

        def _set(self, settings: Mapping[str, object]) -> None:
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self) -> WSGIApplication:
            return app

    Server().run()


def _after_preparing(hook: Callable[[Any], None]) -> Callable[[Any], None]:
    """Runs an operator's own hook after ours."""

    def both(worker: Any) -> None:
        _prepare_worker(worker)
        hook(worker)

    return hook if hook is _prepare_worker else both
