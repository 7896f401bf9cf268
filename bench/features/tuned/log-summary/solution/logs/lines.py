def parse_line(line):
    level, message = line.split(": ", 1)
    return level, message


def is_error(line):
    return parse_line(line)[0] == "ERROR"
