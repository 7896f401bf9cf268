def juice_bottles(kilos, per_bottle):
    return kilos // per_bottle


def pressing_fee(kilos):
    return min(100, 10 + 2 * kilos)
