from dataclasses import dataclass

from raceday.clock import parse_elapsed
from raceday.yardsticks import SCRATCH, YARDSTICKS


@dataclass(frozen=True)
class Finish:
    sail: str
    boat: str
    elapsed: int | None

    @classmethod
    def from_row(cls, row: str) -> "Finish":
        sail, boat, time = (cell.strip() for cell in row.split(","))
        return cls(sail, boat, None if time == "DNF" else parse_elapsed(time))

    @property
    def corrected(self) -> int | None:
        if self.elapsed is None:
            return None
        return round(self.elapsed * 1000 / YARDSTICKS.get(self.boat, SCRATCH))


def ranking(finishes: list[Finish]) -> list[str]:
    done = [f for f in finishes if f.elapsed is not None]
    return [f.sail for f in sorted(done, key=lambda f: f.corrected)]
