def eggs_to_fill(eggs):
    left_over = eggs % 6
    return 6 - left_over if left_over else 0


def egg_size(grams):
    if grams < 53:
        return "small"
    return "medium" if grams < 63 else "large"


def laying_totals(hens):
    return {hen["name"]: sum(hen["laid"]) for hen in hens if sum(hen["laid"]) > 0}
