import sqlite3

SCHEMA = """
CREATE TABLE signups (
    session TEXT NOT NULL,
    volunteer_id INTEGER NOT NULL,
    PRIMARY KEY (session, volunteer_id)
);
"""


def connect(path=":memory:"):
    conn = sqlite3.connect(path)
    conn.executescript(SCHEMA)
    return conn


class Repository:
    def __init__(self, conn):
        self.conn = conn

    def _write(self, sql, *params):
        """Run a statement, commit, and return the number of rows changed."""
        with self.conn:
            return self.conn.execute(sql, params).rowcount

    def _column(self, sql, *params):
        """Return the first column of every row as a list."""
        return [row[0] for row in self.conn.execute(sql, params)]
