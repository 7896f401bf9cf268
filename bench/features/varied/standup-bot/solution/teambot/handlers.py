from .registry import command
from .text import bullets


@command("ping")
def handle_ping(state, args):
    return "pong"


@command("topics")
def handle_topic_count(state, args):
    return f"{len(state['topics'])} parked"


@command("park")
def handle_park(state, args):
    if not args.strip():
        return "Usage: /park <topic>"
    state["topics"].append(args.strip())
    return f"Parked as #{len(state['topics'])}"


@command("agenda")
def handle_agenda(state, args):
    return bullets(state["topics"]) or "Nothing parked"


@command("done")
def handle_done(state, args):
    if not args.strip().isdecimal() or not 1 <= int(args) <= len(state["topics"]):
        return "No such topic"
    return f"Closed: {state['topics'].pop(int(args) - 1)}"
