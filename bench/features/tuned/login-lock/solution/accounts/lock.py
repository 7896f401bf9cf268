class LoginLock:
    def __init__(self, limit):
        self.limit = limit
        self.failures = 0

    def fail(self):
        self.failures += 1

    def is_locked(self):
        return self.failures >= self.limit

    def succeed(self):
        if self.is_locked():
            raise PermissionError("The account is locked.")
        self.failures = 0
