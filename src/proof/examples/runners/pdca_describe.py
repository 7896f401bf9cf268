"""Python's values as the plain data of protocol.ts."""

import enum
import math
from collections.abc import Iterator, KeysView, Mapping, Set, ValuesView, ItemsView

MAX_DEPTH = 20
MAX_PARTS = 10_000
MAX_TEXT = 100_000
CUT = {"type": "ellipsis"}
LAZY = (range, Iterator, KeysView, ValuesView, ItemsView)


def describe(whole):
    parts = 0

    def each(values, of, cut):
        nonlocal parts
        described = []
        for value in values:
            parts += 1
            if parts > MAX_PARTS:
                return described + [cut]
            described.append(of(value))
        return described

    def describe_at(value, depth):
        def inner(part):
            return describe_at(part, depth + 1)

        def entries(pairs):
            return each(pairs, lambda pair: [inner(pair[0]), inner(pair[1])], [CUT, CUT])

        if depth > MAX_DEPTH:
            return CUT
        if isinstance(value, enum.Enum):
            name = type(value).__name__
            texts = [f"{name}.{value.name}", str(value.name), str(value.value), repr(value)]
            return {"type": "object", "class": name, "entries": [], "texts": texts}
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            value = value.tolist()
        if value is None or isinstance(value, (bool, int, float, str, bytes)):
            return describe_primitive(value)
        if isinstance(value, Mapping):
            return {"type": "record", "entries": entries(value.items())}
        if isinstance(value, LAZY):
            return {"type": "list", "items": each(value, inner, CUT), "isLazy": True}
        kind = kind_of_collection(value)
        if kind:
            return {"type": kind, "items": each(value, inner, CUT)}
        return {"type": "object", "class": type(value).__name__, "entries": entries(fields_of(value)), "texts": texts_of(value)}

    return describe_at(whole, 0)


def describe_primitive(value):
    if value is None:
        return {"type": "null"}
    if isinstance(value, bool):
        return {"type": "boolean", "value": value}
    if isinstance(value, int):
        return {"type": "number", "text": int.__repr__(value)} if value.bit_length() < 14_000 else CUT
    if isinstance(value, float):
        endless = "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        return {"type": "number", "text": float.__repr__(value) if math.isfinite(value) else endless}
    if len(value) > MAX_TEXT:
        return CUT
    if isinstance(value, bytes):
        return {"type": "bytes", "text": value.decode("latin-1")}
    return {"type": "string", "text": str.__str__(value)}


def kind_of_collection(value):
    if isinstance(value, list):
        return "list"
    if isinstance(value, tuple):
        return "tuple"
    return "set" if isinstance(value, Set) else None


def fields_of(value):
    if callable(value):
        return []
    names = list(getattr(value, "__dict__", None) or getattr(type(value), "__slots__", ()))
    return [(name, getattr(value, name)) for name in names if hasattr(value, name)]


def texts_of(value):
    texts = [repr(value), str(value)] + ([value.isoformat()] if hasattr(value, "isoformat") and not callable(value) else [])
    return [text[:MAX_TEXT] for text in texts if " at 0x" not in text]
