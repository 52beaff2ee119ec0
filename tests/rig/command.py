"""Runs the `fairpage` command in this process."""

import os

from click.testing import CliRunner

from fairpage.cli import main


def fairpage(*arguments, settings=(), stdin=None):
    environ = {name: None for name in os.environ if name.startswith("FAIRPAGE_")} | dict(settings)
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, environ, catch_exceptions=False)
