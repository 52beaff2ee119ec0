"""`make screenshots`: every page and verdict, narrow and wide, light and dark, into screenshots/."""

import sys
from itertools import product

from tests.browser.tour import TOUR
from tests.rig.chromium import chromium
from tests.rig.processes import ROOT, serving

LONGEST = 5200  # pixels; the rest of a long page is more rolls


def main(names):
    with serving() as site, chromium() as browser:
        for width, scheme in product((320, 1280), ("light", "dark")):
            context = browser.new_context(viewport={"width": width, "height": 760}, color_scheme=scheme)
            page = context.new_page()
            for name in names or TOUR:
                page.goto("about:blank")
                TOUR[name](page, site.url)
                clip = {"x": 0, "y": 0, "width": width, "height": LONGEST}
                page.screenshot(path=ROOT / "screenshots" / f"{name}-{width}-{scheme}.png", full_page=True, clip=clip)
            context.close()


if __name__ == "__main__":
    main(sys.argv[1:])
