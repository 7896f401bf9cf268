def parse_size(size):
    width, height = size.split("x")
    return int(width), int(height)
