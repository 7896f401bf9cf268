from creamery.domain.wheel import Wheel


def total_weight(wheels: list[Wheel]) -> int:
    return sum(wheel.weight_g for wheel in wheels)
