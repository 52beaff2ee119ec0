"""From opening a link to the browser's own verdict, in Chromium on a slow line with an empty cache."""

from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from tests.benchmarks.backend import fast_backend
from tests.benchmarks.figures import Figure
from tests.rig.chromium import chromium
from tests.rig.processes import serving

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
NOTE_THE_VERDICT = """new MutationObserver(() => {
  if (document.querySelector("#browser-verdict[data-verdict=verified]")) window.verdictAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-verdict"] });"""
BYTES_LOADED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def visit(browser, url, slowdown):
    """Seconds to the verdict, and bytes loaded."""
    with closing(browser.new_context(viewport={"width": 360, "height": 740})) as context:
        page = context.new_page()
        page.add_init_script(NOTE_THE_VERDICT)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_LINE)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(url, wait_until="networkidle")
        page.wait_for_selector("#browser-verdict[data-verdict=verified]")
        return page.evaluate("window.verdictAt") / 1000, page.evaluate(BYTES_LOADED)


def seconds_to_open(browser, address):
    """An evidence file from disk, until its own verdict."""
    with TemporaryDirectory() as folder, closing(browser.new_context()) as context:
        file, page = Path(folder, "evidence.html"), context.new_page()
        file.write_bytes(httpx.get(address, timeout=60).content)
        page.add_init_script(NOTE_THE_VERDICT)
        page.goto(file.as_uri())
        page.wait_for_selector("#browser-verdict[data-verdict=verified]")
        return page.evaluate("window.verdictAt") / 1000


def waits():
    with fast_backend() as (_, settings), serving(settings) as site, chromium() as browser:

        def wait(what, match_ids, slowdown=1, **target):
            times, sizes = zip(
                *(visit(browser, f"{site.url}/fair?match={m}", slowdown) for m in match_ids), strict=True
            )
            detail = f"{max(sizes) / 1000:.1f} kB loaded; visits from {min(times):.2f} to {max(times):.2f}"
            return Figure(what, median(times), "s", detail, **target)

        yield wait("link to the browser's verdict, 200 rolls", [f"m{n}" for n in range(9)], at_most=0.5)
        yield wait("the same at 20,000 rolls", ["largest"] * 3)
        yield wait("the same with the processor 4x slower", ["largest"] * 3, slowdown=4)
        times = [seconds_to_open(browser, f"{site.url}/fair/evidence?match=largest") for _ in range(3)]
        yield Figure(
            "the evidence file of 20,000 rolls", median(times), "s", f"from {min(times):.2f} to {max(times):.2f}"
        )
