def wall_area(wall):
    width, height = wall
    return width * height
