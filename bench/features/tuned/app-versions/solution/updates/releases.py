from updates.version import is_newer


def newer_releases(releases, installed):
    return [release for release in releases if is_newer(release, installed)]
