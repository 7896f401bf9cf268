import ipaddress

from ..defaults import DEFAULT_TTL
from .types import Record


def qualify(name, origin):
    if name == "@":
        return f"{origin}."
    return name if name.endswith(".") else f"{name}.{origin}."


def address_record(name, origin, address, ttl=None):
    rtype = "A" if ipaddress.ip_address(address).version == 4 else "AAAA"
    return Record(qualify(name, origin), rtype, address, DEFAULT_TTL if ttl is None else ttl)


def zone_line(record):
    value = f'"{record.value}"' if record.rtype == "TXT" else record.value
    return f"{record.name} {record.ttl} IN {record.rtype} {value}"
