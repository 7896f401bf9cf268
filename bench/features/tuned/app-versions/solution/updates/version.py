def parse_version(version):
    return tuple(int(part) for part in version.split("."))


def is_newer(version, other):
    return parse_version(version) > parse_version(other)


def next_minor(version):
    major, minor, _ = parse_version(version)
    return f"{major}.{minor + 1}.0"
