COMMANDS = {}


def command(name):
    """Register a handler. Handlers take (state, args) and return the reply."""

    def register(func):
        COMMANDS[name] = func
        return func

    return register
