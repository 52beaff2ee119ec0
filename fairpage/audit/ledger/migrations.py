"""The steps from each version of the ledger to the next, in SQL that both databases take. Never change one."""

from sqlalchemy import Connection, text

from fairpage.luck.odds import band

VERSION_2 = """
ALTER TABLE fairpage_matches ADD COLUMN listed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE fairpage_matches ADD COLUMN seen_live BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE fairpage_matches ADD COLUMN bot_seat INTEGER;
ALTER TABLE fairpage_matches ADD COLUMN alerts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fairpage_matches ADD COLUMN explained INTEGER;
CREATE INDEX fairpage_matches_status ON fairpage_matches (status, seq);
UPDATE fairpage_matches SET seen_live = TRUE WHERE status = 'playing' AND commitment IS NOT NULL;
UPDATE fairpage_matches SET explained = 0 WHERE explanation IS NOT NULL;

UPDATE fairpage_seed_uses SET standing = 'alone' WHERE standing = 'held';
DROP INDEX fairpage_seed_uses_standing;
CREATE INDEX fairpage_seed_uses_live ON fairpage_seed_uses (live, digest);
INSERT INTO fairpage_seed_uses (digest, seq, live, standing)
    SELECT commitment, seq, status = 'playing', 'round' FROM fairpage_matches AS m
    WHERE commitment IS NOT NULL AND (status = 'playing' OR CAST(gaps AS TEXT) = '[]')
    AND NOT EXISTS (SELECT 1 FROM fairpage_seed_uses AS u WHERE u.seq = m.seq AND u.digest = m.commitment);

CREATE TABLE fairpage_bot_luck (
    matches INTEGER NOT NULL PRIMARY KEY, seq INTEGER NOT NULL UNIQUE, measured DOUBLE PRECISION NOT NULL,
    lead DOUBLE PRECISION NOT NULL, variance DOUBLE PRECISION NOT NULL,
    rolls BIGINT NOT NULL, unmeasured BIGINT NOT NULL, unusual BOOLEAN NOT NULL
);
DELETE FROM fairpage_state WHERE name = 'cursor'
"""

VERSION_3 = """
ALTER TABLE fairpage_matches ADD COLUMN seed_in_use BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE fairpage_matches ADD COLUMN series VARCHAR(32);
ALTER TABLE fairpage_matches ADD COLUMN nonce BIGINT;
ALTER TABLE fairpage_matches ADD COLUMN board JSON;
ALTER TABLE fairpage_matches ADD COLUMN voids INTEGER NOT NULL DEFAULT 0;
CREATE INDEX fairpage_matches_series ON fairpage_matches (series, nonce);
CREATE INDEX fairpage_matches_voids ON fairpage_matches (voids, seq);
INSERT INTO fairpage_state (name, value) VALUES ('olderRoundsUnread', 'true');

ALTER TABLE fairpage_bot_luck ADD COLUMN with_rolls INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fairpage_bot_luck ADD COLUMN moves VARCHAR(32);
ALTER TABLE fairpage_bot_luck ADD COLUMN next_look DOUBLE PRECISION;
UPDATE fairpage_bot_luck SET next_look = 0;
INSERT INTO fairpage_totals (name, count)
    SELECT 'bot-unended', count(*) FROM fairpage_matches WHERE status = 'playing' AND bot_seat > 0
"""
BOT_SUMS = "SELECT matches, lead, variance, rolls FROM fairpage_bot_luck ORDER BY matches"
RECOUNT = "UPDATE fairpage_bot_luck SET with_rolls = :with_rolls, unusual = :lucky WHERE matches = :matches"

GRANTS = """
SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, privilege_type
FROM pg_class, aclexplode(relacl) WHERE oid = 'fairpage_state'::regclass
"""


def to_version_2(connection: Connection) -> None:
    """Adds alerts and the bots' luck. The saved cursor goes, because version 1 may have skipped matches before it."""
    for statement in VERSION_2.split(";"):
        connection.exec_driver_sql(statement)
    if connection.dialect.name == "postgresql":
        # The site's role must be able to read the new table too.
        for role, privilege in connection.exec_driver_sql(GRANTS).all():
            connection.exec_driver_sql(f"GRANT {privilege} ON fairpage_bot_luck TO {role}".replace("%", "%%"))
        # In SQL_ASCII a length counts bytes.
        connection.exec_driver_sql("ALTER TABLE fairpage_matches ALTER COLUMN match_id TYPE TEXT")


def to_version_3(connection: Connection) -> None:
    """Adds void rolls, and each round's nonce and mines. The next audit reads the older rounds again for those.

    The bots' alarm stays only where they were lucky. The next `--luck` reads their matches again, for the right seat.
    """
    for statement in VERSION_3.split(";"):
        connection.exec_driver_sql(statement)
    recounted, with_rolls, rolls_before, lucky = [], 0, 0, False
    for matches, lead, variance, rolls in connection.exec_driver_sql(BOT_SUMS).all():
        with_rolls += rolls > rolls_before
        rolls_before, lucky = rolls, lucky or lead > band(variance)
        recounted.append({"matches": matches, "with_rolls": with_rolls, "lucky": lucky})
    if recounted:
        connection.execute(text(RECOUNT), recounted)
