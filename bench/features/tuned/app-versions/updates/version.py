def parse_version(version):
    return tuple(int(part) for part in version.split("."))
