"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Raw(NamedTuple):
    """A response other than a well-formed completion."""

    status: int
    body: str
    headers: tuple = ()


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return Raw(200, json.dumps({"choices": [choice]}))


def legal_moves(prompt):
    menu = prompt.rpartition("Legal moves:")[2].rpartition("\nReply with")[0]
    return re.findall(r"^- ([^:\n]+)", menu, re.M) or menu.strip().split(", ")


def first_move(prompt):
    return legal_moves(prompt)[0]


def last_move(prompt):
    return (
        f"I choose {legal_moves(prompt)[-1]}." if "Legal moves:" in prompt else "Onward, friends!"
    )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = request["messages"][-1]["content"]
        self.server.prompts.append(prompt)
        self.server.headers.append(self.headers)
        self.server.requests.append(request)
        reply = self.server.vet(request) or self.server.respond(prompt)
        if not isinstance(reply, Raw):
            reply = completion(reply)
        # A client that has given up has closed its end.
        with suppress(OSError):
            self.send_response(reply.status)
            for header in (("Content-Type", "application/json"), *reply.headers):
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.body.encode())

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def mock_model(respond=last_move):
    """`respond` takes the last message. It may wait for `released`, which is set at the end.

    `vet` sees the whole request first, and may answer in its place.
    """
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.respond, server.prompts, server.headers = respond, [], []
        server.vet, server.requests = lambda request: None, []
        server.released = threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.name = f"llm:mock@{server.url}"
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
            thread.join()
