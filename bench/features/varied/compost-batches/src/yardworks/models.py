from dataclasses import dataclass, field


@dataclass
class Batch:
    code: str
    daily_temps: list[float] = field(default_factory=list)
    turns: int = 0
