"""The package as an operator installs it, away from the checkout."""

import html
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from fairpage.web.assets.standalone import offline_file
from tests.rig.backend import GameBackend
from tests.rig.dealing import follow_the_manual
from tests.rig.nginx import nginx_before
from tests.rig.processes import ROOT, serving
from tests.rig.records import dealt

pytestmark = pytest.mark.slow

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><circle r="30"/>
<script>document.documentElement.id = "ran"</script></svg>"""
CHECK_FROM_THE_GAME = """async (site) => {
    const { verify } = await import(`${site}/static/verifier.js`);
    return (await verify(await (await fetch(`${site}/record?match=m1`)).json())).verdict;
}"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def as_wheel(source):
    run(sys.executable, "-m", "build", cwd=source)  # by way of the sdist
    return str(next(source.glob("dist/*.whl")))


def as_git_url(source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def install(package, tmp_path):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "dist", "screenshots"))
    run(sys.executable, "-m", "venv", "--without-pip", "installed", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", "installed/bin/python"]
    run(*pip, "install", "--no-compile", package(source), cwd=tmp_path)
    shutil.rmtree(source)
    return [tmp_path / "installed/bin/fairpage"]


@pytest.fixture(scope="module", params=[as_wheel, as_git_url])
def installed(request, tmp_path_factory):
    return install(request.param, tmp_path_factory.mktemp("package"))


def test_the_installed_package_deals_a_verified_match_by_the_manual(installed, tmp_path):
    follow_the_manual(installed[0].parent, tmp_path)


def test_the_installed_package_serves_the_match_page_and_its_assets(installed, tmp_path):
    with serving(command=installed, cwd=tmp_path) as site, httpx.Client() as visitor:
        page = visitor.get(site.url + "/fair?match=abc123").text
        assert 'id="server-verdict" data-verdict="verified"' in page
        assets = re.findall(r'"(/fair/static/[^"]+)"', html.unescape(page))
        assert {urlsplit(path).path.rpartition(".")[2] for path in assets} >= {"css", "js"}
        for path in [
            *assets,
            "/fair",
            "/fair/record.schema.json",
            "/fair/vectors.json",
            "/fair/match-vectors.json",
            "/fair/transparency",
            "/fair/support?match=abc123",
        ]:
            assert visitor.get(site.url + path).status_code == 200, path
        assert visitor.get(site.url + "/fair/offline").content == offline_file().body


@pytest.fixture
def launched(installed, game, tmp_path):
    """The address of the site as an operator launches it. The game's origin may embed it."""
    game.add(dealt("m1", "seed", ["a", "b"], ["barbara@mail.example", "Backgammon87"]))
    (tmp_path / "logo.svg").write_text(LOGO)
    (tmp_path / "look.css").write_text("footer { order: 7 }")
    look = {"LOGO": "logo.svg", "STYLESHEET": "look.css", "NAMES": "mask", "EMBED_ORIGINS": game.url}
    settings = game.environ | {"SCRIPT_NAME": "/games"} | {f"FAIRPAGE_{name}": value for name, value in look.items()}
    with serving(settings, installed, tmp_path) as site, nginx_before([site], tmp_path, "/games") as front:
        yield f"https://127.0.0.1:{front.port}/games/fair"


def embed(page, host, site):
    frame = f'<link rel="icon" href="data:,"><iframe src="{site}?match=m1" width="340" height="700"></iframe>'
    host.matches["lobby"] = lambda handler: handler.reply(frame.encode(), Content_Type="text/html")
    page.goto(host.url + "/m/lobby")
    return page.frames[1]


def test_it_fits_into_a_site_and_a_game(launched, game, open_page, browser):
    page, unanswered = open_page(ignore_https_errors=True), []
    page.on("response", lambda response: response.status >= 400 and unanswered.append(response.url))
    frame = embed(page, game, launched)
    expect(frame.locator("#browser-verdict")).to_have_attribute("data-verdict", "verified", timeout=30_000)
    assert "Ba…87" in frame.content() and not re.search("barbara|Backgammon87", frame.content())
    assert frame.evaluate("document.querySelector('.brand img').naturalWidth") == 40
    expect(frame.locator("footer")).to_have_css("order", "7")
    assert page.evaluate(CHECK_FROM_THE_GAME, launched) == "verified"
    assert unanswered == []

    with GameBackend() as stranger, browser.new_context(ignore_https_errors=True) as context:
        other = context.new_page()
        assert embed(other, stranger, launched).locator("#server-verdict").count() == 0
        for reading in ("import(`${site}/static/verifier.js`)", "fetch(`${site}/record?match=m1`)"):
            assert other.evaluate(f"(site) => {reading}.then(() => 'read', () => 'refused')", launched) == "refused"
        other.goto(frame.evaluate("document.querySelector('.brand img').src"))
        assert other.evaluate("[document.documentElement.tagName, document.documentElement.id]") == ["svg", ""]
