"""A real server on loopback, and clients that speak to it as the pages do."""

import asyncio
import http.client
import json
import queue
import threading
from contextlib import ExitStack, contextmanager
from itertools import count

from websockets.sync.client import connect

from johnville.table.warm_up import warm_up
from johnville.table.web.server import LOOPBACK, listen, serve

PATIENCE = 20


@contextmanager
def server_thread(data, seed=0, **options):
    warm_up()
    listener, started = listen(0, lan=False), queue.Queue()
    port = listener.getsockname()[1]
    serving = serve(listener, data, bot_pause=0, seed=seed, on_start=started.put, **options)
    thread = threading.Thread(target=asyncio.run, args=(serving,))
    thread.start()
    server = started.get(timeout=PATIENCE)
    try:
        with Wire(port) as wire:
            yield wire
    finally:
        server.should_exit = True
        thread.join()


class Wire(ExitStack):
    def __init__(self, port):
        super().__init__()
        self.port, self.url = port, f"http://{LOOPBACK}:{port}"

    def request(self, path, body=None, **headers):
        link = http.client.HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)
        try:
            text = body if body is None or isinstance(body, str) else json.dumps(body)
            link.request("GET" if body is None else "POST", path, text, headers)
            response = link.getresponse()
            return response.status, response.read().decode()
        finally:
            link.close()

    def _enter(self, path, body):
        status, text = self.request(path, body)
        assert status == 200, text
        return self.client(**json.loads(text))

    def host(self, game="john", way="phones"):
        return self._enter("/api/rooms", {"game": game, "way": way, "name": "Host"})

    def join(self, code, name):
        return self._enter(f"/api/rooms/{code}/people", {"name": name})

    def socket(self, code, **options):
        address = f"ws://{LOOPBACK}:{self.port}/api/rooms/{code}/live"
        return self.enter_context(connect(address, proxy=None, max_queue=None, **options))

    def client(self, code, token=None):
        return Client(self.socket(code), code, token)


class Client:
    _requests = count()

    def __init__(self, socket, code, token):
        self.socket, self.code, self.token = socket, code, token
        self.heard, self.lines = [], []
        socket.send(json.dumps({"token": token}))
        self.listen()

    def listen(self):
        self.heard.append(self.socket.recv(PATIENCE))
        self.latest = json.loads(self.heard[-1])
        self.room, self.you = self.latest["room"], self.latest["you"]
        self.lines = self.lines[: self.latest["lines_kept"]] + self.latest["lines"]
        return self.latest

    def try_to(self, message, request=None):
        """The server's refusal, or None."""
        message = message if isinstance(message, dict) else message.as_message()
        request = request or f"r{next(self._requests)}"
        self.socket.send(json.dumps({"id": request, **message}))
        while True:
            for reply in self.listen()["replies"]:
                if reply["id"] == request:
                    return reply["error"]

    def do(self, command, request=None):
        assert (refusal := self.try_to(command, request)) is None, refusal

    def catch_up(self):
        """A message that is refused changes nothing, and its reply carries the latest state."""
        self.try_to({"do": "nothing"})
        return self

    @property
    def turn(self):
        return self.room["play"]["turn"]
