"""The package as an operator installs it, away from the checkout."""

import re
import shutil
import subprocess
import sys

import httpx
import pytest

from fairpage.web.standalone import offline_file
from tests.rig.processes import ROOT, serving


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


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_the_installed_package_serves_the_match_page_and_its_assets(package, tmp_path):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "dist", "screenshots"))
    run(sys.executable, "-m", "venv", "--without-pip", "installed", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", "installed/bin/python"]
    run(*pip, "install", "--no-compile", package(source), cwd=tmp_path)
    shutil.rmtree(source)

    with serving(command=[tmp_path / "installed/bin/fairpage"], cwd=tmp_path) as site, httpx.Client() as visitor:
        page = visitor.get(site.url + "/fair?match=abc123").text
        assert 'id="server-verdict" data-verdict="verified"' in page
        assets = re.findall(r'"(/fair/static/[^"]+)"', page)
        assert len(assets) > 5
        for path in [*assets, "/fair", "/fair/vectors.json", "/fair/transparency", "/fair/support?match=abc123"]:
            assert visitor.get(site.url + path).status_code == 200, path
        assert visitor.get(site.url + "/fair/offline").content == offline_file().body
