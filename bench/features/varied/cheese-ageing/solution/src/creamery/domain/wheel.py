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

    def age_days(self, today: dt.date) -> int:
        return max(0, (today - self.made_on).days)

    def maturity(self, today: dt.date) -> Maturity:
        age = self.age_days(today)
        if age >= 365:
            return Maturity.VINTAGE
        return Maturity.MATURE if age >= 90 else Maturity.YOUNG
