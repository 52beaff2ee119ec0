"""A fresh database for each test, on the PostgreSQL server that TEST_POSTGRES_URL names."""

import os
import secrets
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import NullPool, create_engine

from fairpage.audit.ledger.database import parse_url
from tests.rig.processes import free_port, listening, missing


@contextmanager
def fresh_database(options=""):
    server = parse_url(os.environ.get("TEST_POSTGRES_URL") or missing("TEST_POSTGRES_URL"))
    name = f"fairpage_test_{secrets.token_hex(6)}"
    with create_engine(server, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as admin:
        admin.exec_driver_sql(f"CREATE DATABASE {name} {options}")
        try:
            yield server.set(database=name).render_as_string(hide_password=False)
        finally:
            admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def pgbouncer(database_url):
    """The address of the same database behind a pooler in transaction mode."""
    url, port = parse_url(database_url), free_port()
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin") or missing("pgbouncer")
    server = f"host={url.host} port={url.port or 5432} user={url.username}"
    with TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        (settings := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n* = {server}{f' password={url.password}' if url.password else ''}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )
        with listening([program, *(["-u", "nobody"] if os.geteuid() == 0 else []), str(settings)], port):
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
