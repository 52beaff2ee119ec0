"""Finds Chromium. Run as a module, it installs one where there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

# A name for loopback that the browser does not count as secure, so pages from it get no WebCrypto.
INSECURE_HOST = "plain.test"


def find_chromium(playwright):
    # The headless shell opens a context several times faster than the whole browser does.
    installed = ["chromium-headless-shell", "chromium", "chromium-browser"]
    names = [os.environ.get("CHROMIUM"), *installed, playwright.chromium.executable_path]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium():
    """None where there is none."""
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        flags = ["--disable-quic", "--no-proxy-server", f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"]
        yield path and playwright.chromium.launch(executable_path=path, args=flags)


def install():
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    if os.geteuid() == 0 and Path("/etc/debian_version").exists():
        debian = (
            "apt-get update -qq && apt-get install -y -qq chromium-headless-shell fonts-dejavu-core fonts-liberation"
        )
        subprocess.run(debian, shell=True, check=False, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
        if shutil.which("chromium-headless-shell"):
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
