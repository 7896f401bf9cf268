def to_inches(height):
    feet, inches = height.split("ft")
    return int(feet) * 12 + int(inches)


def inches_to_grow(height, minimum):
    return max(0, to_inches(minimum) - to_inches(height))


def rides_allowed(rides, height):
    return [ride["name"] for ride in rides if to_inches(ride["minimum"]) <= to_inches(height)]


def wristband_code(colour, number):
    prefix = "" if colour is None else f"{colour[0].upper()}-"
    return f"{prefix}{number:03}"
