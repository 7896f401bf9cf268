"""The process that runs Python's examples. It reads a job, as protocol.ts has it, on its standard input."""

import functools
import importlib
import importlib.machinery
import importlib.util
import io
import json
import os
import sys
import types
from collections.abc import AsyncIterator, Awaitable

import pdca_guard
from pdca_describe import describe

EXIT_ON_OUTPUT = 86
MAX_TEXT = 10_000
INTERNALS = (types.ModuleType, types.FrameType, types.CodeType)

job = json.load(sys.stdin)
reports = open(job["reports"], "a", encoding="ascii", buffering=1)
modules = {}
variables = {}
loop = None


class Effects:
    """What the step at hand has done besides giving its result."""

    def __init__(self):
        self.stop = None
        self.printed = []
        self.length = 0
        self.unset = set()
        self.is_unsure = False
        self.is_guarded = True


effects = Effects()


class Output(io.RawIOBase):
    def writable(self):
        return True

    def write(self, data):
        effects.printed.append(bytes(data))
        effects.length += len(data)
        if effects.length > job["maxOutput"]:
            os._exit(EXIT_ON_OUTPUT)
        return len(data)


def report(line):
    reports.write(json.dumps(line) + "\n")


def halt(code, detail):
    if effects.is_guarded:
        effects.stop = effects.stop or {"code": code, "detail": detail}
        raise PermissionError(f"pdca stopped this example ({code})")


def watch_process():
    sys.stdout = io.TextIOWrapper(Output(), encoding="utf-8", errors="replace", write_through=True)
    sys.stderr = io.TextIOWrapper(Output(), encoding="utf-8", errors="replace", write_through=True)
    sys.argv = sys.argv[:1]
    read = type(os.environ).__getitem__

    def read_variable(environ, name):
        try:
            return read(environ, name)
        except KeyError:
            effects.unset.add(os.fsdecode(name))
            raise

    type(os.environ).__getitem__ = read_variable


def import_file(path):
    """Under the name that the project's other modules know it by, so that relative imports work."""
    top = os.path.dirname(path)
    while os.path.exists(os.path.join(top, "__init__.py")) and top != os.path.dirname(top):
        top = os.path.dirname(top)
    if top not in sys.path:
        sys.path.append(top)
    # A folder with no `__init__.py` is a package too.
    bases = [top] if top != os.path.dirname(path) else [*source_roots, top]
    for base in bases:
        names = os.path.relpath(os.path.splitext(path)[0], base).split(os.sep)
        names = names[:-1] if names[-1] == "__init__" else names
        if names and all(name.isidentifier() for name in names) and is_own(names[0], base):
            return importlib.import_module(".".join(names))
    spec = importlib.util.spec_from_file_location(f"example_{len(sys.modules)}", path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def is_own(name, base):
    """A module called `json` or `enum` is not what that name imports."""
    spec = getattr(sys.modules.get(name), "__spec__", None) or importlib.util.find_spec(name)
    places = [spec.origin or "", *(spec.submodule_search_locations or [])] if spec else []
    return any(place.startswith(os.path.join(base, name)) for place in places)


def forget():
    """The next import of a project's module runs it again."""
    modules.clear()
    for name, module in list(sys.modules.items()):
        path = getattr(module, "__dict__", {}).get("__file__") or ""
        if path.startswith(job["root"] + os.sep) and path.endswith(".py") and "-packages" not in path and name not in own_modules:
            del sys.modules[name]


def compile_once():
    """No bytecode is written, and compiling a package takes several times as long as running it."""
    loader = importlib.machinery.SourceFileLoader
    # Two loaders of one name and path are equal.
    loader.get_code = functools.lru_cache(maxsize=None)(loader.get_code)


def own(file, name):
    global effects
    if file not in modules:
        outer, effects = effects, Effects()
        report({"loading": file})
        try:
            module = import_file(os.path.normpath(os.path.join(job["root"], file)))
            modules[file] = (module, None, (effects.stop or {}).get("code") == "secret")
        except BaseException as error:
            cause = f"{file}: {type(error).__name__}: {message_of(error)}".replace(job["root"] + os.sep, "")
            is_refusal = isinstance(error, OSError) and effects.stop
            modules[file] = (None, effects.stop if is_refusal else {"code": "load", "detail": cause}, False)
        report({"loaded": file})
        effects = outer
    module, stop, is_unsure = modules[file]
    if stop:
        halt(**stop)
    effects.is_unsure = effects.is_unsure or is_unsure
    return getattr(module, name) if hasattr(module, name) else halt("unavailable", f"{file} has no {name}")


def builtin(program):
    if "python" not in program:
        halt("unavailable", f"Python has no {program['javascript']}")
    module, name = program["python"].split(".")
    return getattr(importlib.import_module(module), name)


def member(program):
    owner, name = evaluate(program["of"]), program["name"]
    # `Cart.total()` may mean the method of a new cart.
    if program["of"]["type"] == "own" and isinstance(owner, type) and is_method(owner, name):
        effects.is_unsure = True
        owner = owner()
    value = getattr(owner, name)
    return halt("unavailable", f"{name} is not the project's own") if isinstance(value, INTERNALS) else value


def is_method(owner, name):
    declared = next((vars(each)[name] for each in owner.__mro__ if name in vars(each)), None)
    return isinstance(declared, (types.FunctionType, property))


def call(program):
    callee = evaluate(program["of"])
    result = callee(*map(evaluate, program["args"]), **{name: evaluate(value) for name, value in program["keywords"]})
    if isinstance(result, AsyncIterator):
        result = collect(result)
    return awaited(result) if isinstance(result, Awaitable) else result


async def collect(source):
    return iter([item async for item in source])


def awaited(awaitable):
    global loop
    if loop is None:
        import asyncio

        # On Windows a loop wakes itself through a socket.
        effects.is_guarded = False
        loop = asyncio.new_event_loop()
        asyncio.set_event_loop(loop)
        effects.is_guarded = True
    return loop.run_until_complete(awaitable)


def number(program):
    text = program["text"]
    return int(text) if text.lstrip("-").isdigit() else float(text)


def variable(program):
    name = program["name"]
    return variables[name] if name in variables else halt("unavailable", f"{name} has no value")


EVALUATORS = {
    "own": lambda program: own(program["file"], program["name"]),
    "variable": variable,
    "builtin": builtin,
    "member": member,
    "index": lambda program: evaluate(program["of"])[evaluate(program["key"])],
    "call": call,
    "null": lambda _: None,
    "boolean": lambda program: program["value"],
    "number": number,
    "string": lambda program: program["text"],
    "bytes": lambda program: program["text"].encode("latin-1"),
    "list": lambda program: list(map(evaluate, program["items"])),
    "tuple": lambda program: tuple(map(evaluate, program["items"])),
    "set": lambda program: set(map(evaluate, program["items"])),
    "record": lambda program: {evaluate(key): evaluate(value) for key, value in program["entries"]},
}


def evaluate(program):
    if program["type"] not in EVALUATORS:
        halt("unavailable", "it has a value that Python lacks")
    return EVALUATORS[program["type"]](program)


def compared(result, wanted):
    """What goes wrong with the expected value is no fault of the call."""
    global effects
    outer, effects = effects, Effects()
    facts = {}
    try:
        facts["isTruthy"] = bool(result)
    except Exception:
        pass  # An array has no truth.
    try:
        if wanted:
            value = evaluate(wanted)
            facts["wanted"] = describe(value)
            facts["isEqual"] = (result == value) is True
    except Exception:
        pass  # It is compared as text.
    effects = outer
    return facts


def outcome_of(step):
    try:
        result = evaluate(step["program"])
        if "binds" in step:
            variables[step["binds"]] = result
        if not step.get("isChecked"):
            return {"kind": "returned", "value": {"type": "ellipsis"}}
        texts = {"shown": repr(result)[:MAX_TEXT], "asText": str(result)[:MAX_TEXT]}
        return {"kind": "returned", "value": describe(result), **texts, **compared(result, step.get("wanted"))}
    except BaseException as error:
        variables.pop(step.get("binds"), None)
        if isinstance(error, (ImportError, MemoryError)) or type(error).__name__ == "ImproperlyConfigured":
            effects.stop = effects.stop or {"code": "unavailable", "detail": message_of(error) or "it ran out of memory"}
        return {"kind": "threw", "classes": [each.__name__ for each in type(error).__mro__], "message": message_of(error)}


def message_of(error):
    return str(error)[:MAX_TEXT]


def run(step):
    global effects
    effects = Effects()
    outcome = outcome_of(step)
    if effects.stop:
        return {"kind": "stopped", "stop": effects.stop}
    printed = b"".join(effects.printed).decode("utf-8", "replace")[:MAX_TEXT]
    return {**outcome, "printed": printed, "unset": sorted(effects.unset), "isUnsure": effects.is_unsure}


package = os.path.normpath(os.path.join(job["root"], job["folder"]))
source_roots = [path for path in dict.fromkeys([os.path.join(package, "src"), package, job["root"]]) if os.path.isdir(path)]
sys.path[:1] = source_roots
own_modules = set(sys.modules)
watch_process()
if job["isFresh"]:
    compile_once()
pdca_guard.install(job["root"], job["secretPaths"], halt)

for session in job["sessions"]:
    variables.clear()
    if job["isFresh"]:
        forget()
    for step in session:
        report({"id": step["id"], "outcome": run(step)})
os._exit(0)
