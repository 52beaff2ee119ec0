"""A fresh database for each test, on the PostgreSQL server that TEST_POSTGRES_URL names."""

import os
import secrets
from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine

from fairpage.audit.database import parse_url
from tests.rig.processes import missing


@contextmanager
def fresh_database():
    server = parse_url(os.environ.get("TEST_POSTGRES_URL") or missing("TEST_POSTGRES_URL"))
    name = f"fairpage_test_{secrets.token_hex(6)}"
    with create_engine(server, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as admin:
        admin.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield server.set(database=name).render_as_string(hide_password=False)
        finally:
            admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
