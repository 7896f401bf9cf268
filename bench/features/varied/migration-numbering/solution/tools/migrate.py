"""Helpers behind `make migrate`."""

from collections import Counter
from pathlib import Path

from naming import snake

# --- discovery ---------------------------------------------------------------


def list_migrations(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.sql"))


def number_of(path: Path) -> int | None:
    prefix = path.name.split("_")[0]
    return int(prefix) if prefix.isdecimal() else None


def used_numbers(folder: Path) -> list[int]:
    return sorted(n for n in map(number_of, list_migrations(folder)) if n is not None)


def next_filename(folder: Path, title: str) -> str:
    return f"{max(used_numbers(folder), default=0) + 1:04d}_{snake(title)}.sql"


def clashes(folder: Path) -> list[int]:
    return [n for n, count in Counter(used_numbers(folder)).items() if count > 1]


# --- loading -----------------------------------------------------------------


def read_statements(path: Path) -> list[str]:
    return [s.strip() for s in path.read_text().split(";") if s.strip()]
