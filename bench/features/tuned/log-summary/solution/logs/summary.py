from logs.lines import is_error


def error_count(lines):
    return sum(map(is_error, lines))


def first_error(lines):
    return next(filter(is_error, lines), None)
