"""Puts the site together."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from fairpage.core.record import MAX_BYTES
from fairpage.settings import Settings
from fairpage.web import views
from fairpage.web.pagecache import PageCache
from fairpage.web.responses import finish_response
from fairpage.web.site import Site

MAX_REQUEST_BYTES = MAX_BYTES + 256 * 1024  # the largest file, and the form around it


def build_app(settings: Settings) -> Flask:
    app = Flask("fairpage", static_folder=None, template_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES, MAX_FORM_PARTS=50)
    app.url_map.merge_slashes = False
    app.extensions["fairpage"] = Site(settings, app.logger)
    for module in iter_modules(views.__path__):
        app.register_blueprint(import_module(f"{views.__name__}.{module.name}").views)
    app.after_request(finish_response)
    app.wsgi_app = PageCache(ProxyFix(app.wsgi_app, x_for=0, x_proto=1, x_host=1))  # type: ignore[method-assign]
    return app
