"""Pages fit a screen of 320 px whatever the font, with the words of their headings whole."""

import pytest

from tests.browser.looking import assert_fits_any_font, use_wide_font
from tests.browser.tour import TOUR
from tests.rig.matrix import matrix

BROKEN_WORDS = r"""() => [...document.querySelectorAll("h1, h2, h3, thead th")].flatMap((heading) => {
  const texts = [...heading.childNodes].filter((node) => node instanceof Text);
  return texts.flatMap((text) => [...text.data.matchAll(/\p{L}+/gu)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  }).map(([word]) => word));
})"""
TABLES_SCROLL = """[...document.querySelectorAll("main details, #luck, #tables, #result")]
  .some((box) => box.scrollWidth > box.clientWidth)"""


@pytest.mark.parametrize(("code", "name"), matrix(["de", "el", "ru", "tr"], ["transparency", "try", "failed"]))
def test_the_longest_words_fit_in_the_widest_usual_font(open_page, demo_site, code, name):
    page = open_page(locale=code, viewport={"width": 320, "height": 640}, extra_http_headers={"Accept-Language": code})
    TOUR[name](page, demo_site)
    page.evaluate("document.querySelectorAll('main details').forEach((details) => (details.open = true))")
    use_wide_font(page)
    assert page.evaluate(BROKEN_WORDS) == []
    assert not page.evaluate(TABLES_SCROLL)
    assert_fits_any_font(page)
