"""An edition is the site in one language under one prefix. Each has templates of its own."""

from typing import NamedTuple

from fairpage.links import in_url
from fairpage.words.language import Language


class Edition(NamedTuple):
    language: Language
    root: str = ""  # what stands before /fair in every address
    chosen: bool = False  # whether the visitor asked for this language by name, so that links must keep it

    @property
    def kept(self) -> dict[str, str]:
        return {"lang": self.language.code} if self.chosen else {}

    def href(self, path: str, **query: object) -> str:
        """The address for a path of this site, which may have a query and a fragment already."""
        path, hash_sign, fragment = path.partition("#")
        for name, value in (query | self.kept).items():
            path += f"{'&' if '?' in path else '?'}{name}={in_url(str(value))}"
        return self.root + path + hash_sign + fragment
