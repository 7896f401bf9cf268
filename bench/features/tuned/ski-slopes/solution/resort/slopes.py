def slope_colour(gradient):
    if gradient <= 25:
        return "blue"
    return "red" if gradient <= 40 else "black"


def open_length(slopes):
    return sum(slope["metres"] for slope in slopes if slope["open"])


def snow_report(depth, fresh):
    if fresh == 0:
        return f"{depth} cm"
    return f"{depth} cm ({fresh} cm fresh)"
