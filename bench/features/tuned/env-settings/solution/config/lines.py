def is_ignored(line):
    text = line.strip()
    return text == "" or text.startswith("#")


def split_setting(line):
    name, value = line.split("=", 1)
    return name.strip(), value.strip()
