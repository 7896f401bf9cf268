import datetime as dt

from creamery.domain.wheel import Maturity, Wheel


def total_weight(wheels: list[Wheel]) -> int:
    return sum(wheel.weight_g for wheel in wheels)


def weight_by_maturity(wheels: list[Wheel], today: dt.date) -> dict[Maturity, int]:
    return {band: total_weight([w for w in wheels if w.maturity(today) is band]) for band in Maturity}
