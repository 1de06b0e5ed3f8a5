"""A stand-in for the worker thread."""


class ByHand:
    """A runner whose answers arrive when the test says so."""

    def __init__(self):
        self.waiting = []

    def __call__(self, job, done, delay):
        self.waiting.append((done, job()))

    def deliver(self, index=0):
        done, reply = self.waiting.pop(index)
        done(reply)
