"""Helpers behind `make migrate`."""

from pathlib import Path

# --- discovery ---------------------------------------------------------------


def list_migrations(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.sql"))


# --- loading -----------------------------------------------------------------


def read_statements(path: Path) -> list[str]:
    return [s.strip() for s in path.read_text().split(";") if s.strip()]
