def is_ignored(line):
    text = line.strip()
    return text == "" or text.startswith("#")
