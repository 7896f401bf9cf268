import logging

log = logging.getLogger(__name__)


def drop_blank(rows):
    """Yield only the rows that have a counter value."""
    for row in rows:
        if row["counter"] is None:
            log.debug("blank reading at %s", row["hour"])
            continue
        yield row
