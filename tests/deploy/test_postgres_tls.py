"""The user of docs/deploy.md reaches PostgreSQL over TLS, though the units hide /home from it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.rig.manual import blocks
from tests.rig.peers import certificate
from tests.rig.processes import ROOT, environment, free_port, missing

NOBODY = 65534 if os.geteuid() == 0 else None  # PostgreSQL refuses root, and nothing is hidden from root
ASK_FOR_TLS = f"""
import os, sys
from fairpage.audit.ledger.database import open_engine, parse_url

engine = open_engine(parse_url(sys.argv[1]), write=True)
os.setuid({NOBODY or os.geteuid()})
print(engine.connect().exec_driver_sql("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()").scalar())
"""


@pytest.fixture(scope="module")
def server():
    """Its address, and a folder that stands for the unit's view of the file system."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None) or missing("PostgreSQL")
    with TemporaryDirectory() as name:
        root, port = Path(name), free_port()
        pem = certificate(root)
        pem.chmod(0o600)
        (root / "home").mkdir(0)
        for path in (root, pem):
            shutil.chown(path, NOBODY or os.geteuid())

        def run(program, *arguments):
            subprocess.run([programs / program, "-D", "data", *arguments], cwd=root, user=NOBODY, check=True)

        run("initdb", "--auth=trust", "--username=fairpage", "--no-sync", "--no-locale")
        tls = f"-c ssl=on -c ssl_cert_file={pem} -c ssl_key_file={pem}"
        run("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {root} -c fsync=off {tls}", "start")
        try:
            yield f"postgresql://fairpage@127.0.0.1:{port}/postgres", root
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


def uses_tls(url, home):
    asked = subprocess.check_output([sys.executable, "-c", ASK_FOR_TLS, url], cwd=ROOT, env=environment({"HOME": home}))
    return asked.strip() == b"True"


@pytest.mark.slow
def test_the_documented_user_and_address(server):
    url, root = server
    home = re.search(r"useradd .*--home-dir (\S+)", blocks("docs/deploy.md", "sh")[0])[1]
    options = re.search(r"\?sslmode=[^`]+sslrootcert=", (ROOT / "docs/audit.md").read_text())[0]
    assert uses_tls(url, f"{root}{home}")
    assert uses_tls(f"{url}{options}{root}/game.pem", f"{root}{home}")


@pytest.mark.slow
def test_a_hidden_home_turns_tls_off_as_the_docs_warn(server):
    url, root = server
    assert not uses_tls(url, f"{root}/home/fairpage")
