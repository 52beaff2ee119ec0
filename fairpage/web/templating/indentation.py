"""Takes the indentation out of the built-in HTML templates as they compile, so that no visitor has to load it."""

import re
from collections.abc import Iterator
from pathlib import Path

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from fairpage.web.assets.files import TEMPLATES

PREFORMATTED = re.compile(r"(<pre\b.*?</pre>)", re.DOTALL)


class Unindent(Extension):
    """Changes only the templates' own markup, never a value. A `<pre>` is left alone if it holds no Jinja tag."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        path = Path(stream.filename or "")
        applies = path.suffix == ".html" and path.is_relative_to(TEMPLATES)
        for token in stream:
            yield token._replace(value=unindented(token.value)) if applies and token.type == "data" else token


def unindented(html: str) -> str:
    """The same HTML with each tag on one line. Where there was white space between words or tags, some stays."""
    return "".join(part if part.startswith("<pre") else _squeezed(part) for part in PREFORMATTED.split(html))


def _squeezed(html: str) -> str:
    html = re.sub(r"\s+>", ">", html)
    html = re.sub(r"\n +(?=<)", "\n", html)
    return re.sub(r"\n? +", " ", html)
