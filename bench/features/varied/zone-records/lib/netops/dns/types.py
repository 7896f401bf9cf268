from typing import NamedTuple


class Record(NamedTuple):
    name: str
    rtype: str
    value: str
    ttl: int
