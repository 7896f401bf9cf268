def parse_size(size):
    width, height = size.split("x")
    return int(width), int(height)


def moulding_length(size):
    width, height = parse_size(size)
    return 2 * (width + height) + 8


def frames_that_fit(frames, picture):
    width, height = parse_size(picture)
    sizes = [(frame["name"], *parse_size(frame["size"])) for frame in frames]
    return [name for name, w, h in sizes if w >= width and h >= height]


def order_note(size, colour):
    width, height = parse_size(size)
    note = f"{width} by {height} cm"
    return note if colour is None else f"{note}, {colour}"
