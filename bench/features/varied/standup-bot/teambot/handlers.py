from .registry import command


@command("ping")
def handle_ping(state, args):
    return "pong"


@command("topics")
def handle_topic_count(state, args):
    return f"{len(state['topics'])} parked"
