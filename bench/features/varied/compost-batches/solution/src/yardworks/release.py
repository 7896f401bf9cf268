from collections.abc import Iterable

from yardworks.limits import REQUIRED_HOT_DAYS, REQUIRED_TURNS, SANITISING_TEMP_C
from yardworks.models import Batch


def longest_hot_run(temps: list[float]) -> int:
    best = run = 0
    for temp in temps:
        run = run + 1 if temp >= SANITISING_TEMP_C else 0
        best = max(best, run)
    return best


def blockers(batch: Batch) -> list[str]:
    found = []
    if longest_hot_run(batch.daily_temps) < REQUIRED_HOT_DAYS:
        found.append("temperature")
    if batch.turns < REQUIRED_TURNS:
        found.append("turning")
    return found


def releasable(batches: Iterable[Batch]) -> list[str]:
    return sorted(batch.code for batch in batches if not blockers(batch))
