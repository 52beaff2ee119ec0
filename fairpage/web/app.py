"""Puts the site together."""

from contextlib import suppress
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.wsgi import LimitedStream

from fairpage.core.record import MAX_BYTES
from fairpage.settings import Settings
from fairpage.web import views
from fairpage.web.assets.branding import brand_file
from fairpage.web.http.compression import encodings_taken
from fairpage.web.http.embedding import listed_origin
from fairpage.web.http.pagecache import PageCache
from fairpage.web.http.responses import finish_response
from fairpage.web.site import Site

MAX_REQUEST_BYTES = MAX_BYTES + 256 * 1024  # the largest file, and the form around it
MOST_BYTES_DISCARDED = 16 * 1024 * 1024


def build_app(settings: Settings) -> Flask:
    app = Flask("fairpage", static_folder=None, template_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES, MAX_FORM_PARTS=50)
    app.url_map.merge_slashes = False
    site = app.extensions["fairpage"] = Site(settings, app.logger)
    for module in iter_modules(views.__path__):
        app.register_blueprint(import_module(f"{views.__name__}.{module.name}").views)
    for path in filter(None, (settings.logo, settings.stylesheet)):
        brand_file(path)  # read now, so that all workers serve the same
    app.after_request(partial(finish_response, settings.embed_origins))
    app.after_request(_discard_unread_upload)

    def variant_of(environ: WSGIEnvironment) -> tuple[str, ...]:
        language = site.languages.accepted(environ.get("HTTP_ACCEPT_LANGUAGE", ""))
        encodings = encodings_taken(environ.get("HTTP_ACCEPT_ENCODING", ""))
        return language.code, listed_origin(settings.embed_origins, environ), *encodings

    # No header sets the prefix: a visitor could send it.
    app.wsgi_app = ProxyFix(PageCache(app.wsgi_app, variant_of), x_for=0, x_proto=1, x_host=1)  # type: ignore[method-assign]
    return app


def _discard_unread_upload(response: Response) -> Response:
    """Reads a refused upload to its end. A proxy that is cut off while it sends would show its own 502 instead."""
    if response.status_code >= 400 and 0 < (length := request.content_length or 0) <= MOST_BYTES_DISCARDED:
        untouched = length > (request.max_content_length or 0)  # Flask refuses to open such a body
        stream = LimitedStream(request.environ["wsgi.input"], length) if untouched else request.stream
        with suppress(HTTPException, OSError):
            while stream.read(65536):
                pass
    return response
