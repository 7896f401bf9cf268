def to_inches(height):
    feet, inches = height.split("ft")
    return int(feet) * 12 + int(inches)
