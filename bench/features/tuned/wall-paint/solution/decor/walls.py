def wall_area(wall):
    width, height = wall
    return width * height


def paint_area(walls, openings):
    return max(0, sum(wall_area(wall) for wall in walls) - openings)


def largest_wall(walls):
    return max(walls, key=wall_area, default=None)
