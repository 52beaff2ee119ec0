"""What the dealer is measured against: a Flask view that commits one row through the bare driver, as durably."""

import os
import sqlite3
import threading

import psycopg
from flask import Flask, request

URL = os.environ["FAIRPAGE_DEALER_DATABASE_URL"]
ON_SQLITE = URL.startswith("sqlite")

app = Flask(__name__)
kept = threading.local()


def connect():
    if not ON_SQLITE:
        return psycopg.connect(URL.replace("+psycopg", ""), options="-c synchronous_commit=on")
    connection = sqlite3.connect(URL.removeprefix("sqlite:///"), timeout=30)
    connection.execute("PRAGMA synchronous = FULL")
    return connection


@app.put("/matches/<match_id>/rolls/<int:n>")
def commit_one_row(match_id, n):
    if not hasattr(kept, "connection"):
        kept.connection = connect()
    marks = "?, ?, ?" if ON_SQLITE else "%s, %s, %s"
    kept.connection.execute(f"INSERT INTO one_row VALUES ({marks})", (match_id, n, request.get_data(as_text=True)))
    kept.connection.commit()
    return {"n": n}
