import datetime as dt
import enum
from dataclasses import dataclass


class Maturity(enum.Enum):
    YOUNG = "young"
    MATURE = "mature"
    VINTAGE = "vintage"


@dataclass
class Wheel:
    lot: str
    made_on: dt.date
    weight_g: int

    def __str__(self) -> str:
        return f"{self.lot} ({self.weight_g} g)"
