def mentions(message):
    return [word[1:].lower() for word in message.split() if word.startswith("@")]
