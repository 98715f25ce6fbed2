"""A line on loopback between a page and the server, which can be cut or go silent."""

import socket
import threading
from contextlib import ExitStack, suppress

from johnville.table.web.server import LOOPBACK


class Relay(ExitStack):
    def __init__(self, port):
        super().__init__()
        self._far_port, self._ends, self._silenced, self._is_down = port, [], set(), False
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.callback(lambda: [_hang_up(x) or x.close() for x in (self._listener, *self._ends)])
        threading.Thread(target=self._accept, daemon=True).start()

    def silence(self):
        """Nothing more passes on the open connections, and neither end is told."""
        self._silenced.update(self._ends)

    def cut(self):
        """Close the open connections, and turn new ones away until `mend`."""
        self._is_down = True
        for end in self._ends:
            _hang_up(end)

    def mend(self):
        self._is_down = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._is_down:
                    near.close()
                    continue
                far = socket.create_connection((LOOPBACK, self._far_port))
                self._ends += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while chunk := source.recv(65536):
                if source not in self._silenced:
                    sink.sendall(chunk)
        if source not in self._silenced:
            _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
