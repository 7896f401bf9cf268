from chat.text import mentions


class Channel:
    def __init__(self, members):
        self.unread = {member: 0 for member in members}

    def post(self, message):
        for name in set(mentions(message)):
            if name in self.unread:
                self.unread[name] += 1

    def mark_read(self, member):
        count = self.unread[member]
        self.unread[member] = 0
        return count
