def parse_line(line):
    level, message = line.split(": ", 1)
    return level, message
