"""Just enough of Marionette, Firefox's own remote protocol, to try a saved page in it."""

import json
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's name for a reference to one.


class Firefox:
    def __init__(self, connection):
        self._stream, self._count = connection.makefile("rwb"), 0
        self._read()  # Its greeting.
        self.call("NewSession")

    def _read(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))

    def call(self, command, **arguments):
        self._count += 1
        message = json.dumps([0, self._count, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return result.get("value") if isinstance(result, dict) else result

    def _find(self, selector):
        return self.call("FindElement", using="css selector", value=selector)[ELEMENT]

    def click(self, selector):
        self.call("ElementClick", id=self._find(selector))

    def type(self, selector, text):
        self.call("ElementSendKeys", id=self._find(selector), text=text)

    def text(self, selector):
        """As far as it shows."""
        return self.call("GetElementText", id=self._find(selector))


@contextmanager
def firefox(preferences=None):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = {"marionette.port": 0, **(preferences or {})}  # It picks one, and says which.
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items()]
        Path(profile, "user.js").write_text("\n".join(lines))
        words = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            port = _port_in(Path(profile, "MarionetteActivePort"))
            with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
            process.wait(60)


def _port_in(path):
    for _ in range(600):
        with suppress(FileNotFoundError, ValueError):
            return int(path.read_text())
        time.sleep(0.2)
    raise RuntimeError("Firefox did not start.")
