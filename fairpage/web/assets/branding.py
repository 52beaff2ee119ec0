"""The operator's logo and stylesheet, named by their content so that browsers may keep them."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

MEDIA_TYPES = {
    ".css": "text/css",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
# An SVG that is opened by its address is a document of this origin, and could run script in it.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"


class BrandFile(NamedTuple):
    body: bytes
    media_type: str
    name: str

    @property
    def url(self) -> str:
        return f"/fair/static/brand/{self.name}"


@cache
def brand_file(path: Path) -> BrandFile:
    body, suffix = path.read_bytes(), path.suffix.lower()
    return BrandFile(body, MEDIA_TYPES[suffix], hashlib.sha256(body).hexdigest()[:12] + suffix)
