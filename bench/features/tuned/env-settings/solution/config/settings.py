from config.lines import is_ignored, split_setting


def load(lines):
    return dict(split_setting(line) for line in lines if not is_ignored(line))


def get_int(settings, name, default):
    value = settings.get(name)
    return int(value) if value else default
