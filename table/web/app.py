"""The routes."""

import asyncio
import io
import mimetypes
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from johnville.agents.improv.reading import common_things, thing_named, things_in
from johnville.engine.errors import JohnvilleError, require
from johnville.engine.moves import Line
from johnville.engine.schema import Count, Name, Schema
from johnville.envs.config import Config
from johnville.table import views
from johnville.table.game.finished import FinishedGame
from johnville.table.games import table_game
from johnville.table.live.guards import hash_of, new_token
from johnville.table.live.hub import Hub, StoppingError, admit
from johnville.table.live.live_room import LiveRoom
from johnville.table.rooms import limits
from johnville.table.rooms.commands import Leave, Nickname, Way
from johnville.table.web import corrections
from johnville.table.web.connection import REFUSED, converse, json_object
from johnville.table.web.doorway import attending
from johnville.table.web.guards import SameOrigin
from johnville.table.web.knocks import Knocks
from johnville.table.web.public_url import PublicUrl
from johnville.table.web.refusals import sentence

PAGES = Path(__file__).parent / "pages"

# Python takes these from the system, and some Windows registries have them wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class NoRoomError(JohnvilleError):
    pass


class Arrival(Schema):
    name: Nickname


class NewRoom(Arrival):
    game: Name
    way: Way


class Claim(Schema):
    person: Count


class ClaimStep(Schema):
    """With neither, it only asks how the claim stands."""

    pin: Name | None = None
    withdraws: bool = False


class ThingsQuery(Schema):
    """A GM's line to read, or one thing to add. With neither, the things that can be tapped."""

    text: Line | None = None
    name: Name | None = None


class Site:
    def __init__(
        self, hub: Hub, warmed_up: Awaitable[None], lan_url: str | None, public: PublicUrl | None
    ) -> None:
        self._hub, self._warmed_up, self._lan_url, self._public = hub, warmed_up, lan_url, public
        self._shared_url = public.origin if public else lan_url
        self._knocks = Knocks(public)

    def app(self) -> Starlette:
        for suffix, media_type in _MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        app = Starlette(
            routes=[
                Route("/", _page),
                Route("/r/{code}", _page),
                Route("/r/{code}/screen", _page),
                Route("/api/guides/{game}", _guide),
                Route("/api/rooms", self._open_room, methods=["POST"]),
                Route("/api/rooms/{code}", self._invitation),
                Route("/api/rooms/{code}/people", self._join, methods=["POST"]),
                Route("/api/rooms/{code}/leave", self._leave, methods=["POST"]),
                Route("/api/rooms/{code}/claims", self._claim, methods=["POST"]),
                Route("/api/rooms/{code}/claim", self._follow_claim, methods=["POST"]),
                Route("/api/rooms/{code}/things", self._things, methods=["POST"]),
                Route("/api/rooms/{code}/corrections", self._corrections, methods=["POST"]),
                Route("/api/rooms/{code}/qr.svg", self._qr),
                Route("/api/rooms/{code}/guide", self._guide),
                Route("/api/rooms/{code}/games", self._finished_games),
                Route("/api/rooms/{code}/games/{number:int}", self._finished_game),
                Route("/api/rooms/{code}/games/{number:int}/recap.txt", self._recap),
                Route("/api/rooms/{code}/recap.txt", self._recap),
                WebSocketRoute("/api/rooms/{code}/live", self._watch),
                Mount("/pages", StaticFiles(directory=PAGES)),
            ],
            middleware=[Middleware(SameOrigin, self._public)],
            exception_handlers={JohnvilleError: _refusal, ClientDisconnect: _to_nobody, 404: _lost},
        )
        # A redirect would name this server, and not its proxy.
        app.router.redirect_slashes = False
        return app

    async def _ready(self) -> None:
        await asyncio.shield(self._warmed_up)

    async def _room(self, connection: HTTPConnection, token: str | None = None) -> LiveRoom:
        """Wrong codes are rationed, so that rooms cannot be found by trying them all."""
        code = connection.path_params["code"].strip().upper()
        token = token or _token_of(connection)
        # Those who are in a room get back in, whatever others at their address have tried.
        live = await self._hub.room(code) if self._hub.is_live(code) else None
        if not (token and live and live.holder_of(token)):
            self._knocks.require_one_left(connection)
        if code not in self._hub:
            self._knocks.take(connection)
            raise NoRoomError("no room has that code.")
        if live:
            return live
        with attending(connection):
            await self._ready()
            return await self._hub.room(code)

    async def _open_room(self, request: Request) -> Response:
        self._knocks.take(request)
        wanted = NewRoom.checked(await _body(request), "the room")
        return await _enter(request, self._hub.open_room(wanted.game, wanted.way), wanted.name)

    async def _join(self, request: Request) -> Response:
        arrival = Arrival.checked(await _body(request), "joining")
        live = await self._room(request)
        self._knocks.take(request)
        return await _enter(request, live, arrival.name)

    async def _leave(self, request: Request) -> Response:
        live = await self._room(request)
        if person := live.holder_of(_token_of(request)):
            live.submit(person.id, Leave())
        with attending(request):
            await live.saved()
        return JSONResponse({})

    async def _claim(self, request: Request) -> Response:
        """The token is good for nothing until the claim is granted."""
        claim = Claim.checked(await _body(request), "the claim")
        live, token = await self._room(request), new_token()
        self._knocks.take(request)
        live.petitions.claim(claim.person, hash_of(token))
        return JSONResponse({"token": token})

    async def _follow_claim(self, request: Request) -> Response:
        step = ClaimStep.checked(await _body(request), "the claim")
        live, token = await self._room(request), _token_of(request)
        petition = live.petitions.of_device(hash_of(token))
        if petition and step.pin:
            self._knocks.take(request)
            live.petitions.vouch(petition, step.pin)
        elif petition and step.withdraws:
            live.petitions.withdraw(petition)
        petition = live.petitions.of_device(hash_of(token))
        state = {
            "is_granted": live.holder_of(token) is not None,
            "petition": petition and live.petitions.view(petition),
        }
        with attending(request):
            await live.saved()
        return JSONResponse(state)

    def _address_of(self, live: LiveRoom, request: Request) -> str:
        return f"{self._shared_url or str(request.base_url).rstrip('/')}/r/{live.code}"

    async def _invitation(self, request: Request) -> Response:
        live = await self._room(request)
        room, address = live.room, self._address_of(live, request)
        about = {"title": room.game.title, "has_seats": room.way != "paper" and not room.play}
        reach = {"on_lan": bool(self._lan_url), "is_shared": bool(self._shared_url)}
        people = [{"id": x.id, "name": x.name} for x in room.people.values() if x.kind != "bot"]
        await live.saved()
        return JSONResponse({**about, "address": address, **reach, "people": people})

    async def _things(self, request: Request) -> Response:
        query = ThingsQuery.checked(await _body(request), "the scene")
        await self._room(request)
        found = things_in(query.text) if query.text else common_things()
        things = (thing_named(query.name),) if query.name else found
        return JSONResponse({"things": [thing.model_dump() for thing in things]})

    async def _corrections(self, request: Request) -> Response:
        query = corrections.Query.checked(await _body(request), "mending")
        live = await self._room(request)
        with attending(request):
            found = await corrections.answer(live, request.headers.get("x-seat-token"), query)
        await live.saved()
        return JSONResponse(found)

    async def _qr(self, request: Request) -> Response:
        address, image = self._address_of(await self._room(request), request), io.BytesIO()
        segno.make_qr(address).save(image, kind="svg", omitsize=True, light="white", border=3)
        return Response(image.getvalue(), media_type="image/svg+xml")

    async def _guide(self, request: Request) -> Response:
        return JSONResponse(views.guide((await self._room(request)).room))

    async def _finished_games(self, request: Request) -> Response:
        live = await self._room(request)
        games = [
            {"title": game.title, "result": game.outcome["title"]}
            for game in views.finished_games(live.room)
        ]
        await live.saved()
        return JSONResponse({"games": games})

    async def _finished_game(self, request: Request) -> Response:
        live = await self._room(request)
        game = _numbered(live, request)
        await live.saved()
        return JSONResponse(asdict(game))

    async def _recap(self, request: Request) -> Response:
        live = await self._room(request)
        game = _numbered(live, request)
        saved_as = f'attachment; filename="{game.game}-{live.code}.txt"'
        await live.saved()
        return PlainTextResponse(game.recap(), 200, {"Content-Disposition": saved_as})

    async def _watch(self, socket: WebSocket) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            try:
                await converse(socket, partial(self._room, socket), self._ready)
            except StoppingError:
                pass  # The server closes the socket, in a way that has the page try again.
            except JohnvilleError as error:
                await socket.close(REFUSED, sentence(error))


async def _enter(request: Request, live: LiveRoom, name: str) -> Response:
    token = admit(live, name)
    with attending(request):
        await live.saved()
    return JSONResponse({"code": live.code, "token": token})


async def _guide(request: Request) -> Response:
    """By the book, for somebody who has no room yet."""
    game = table_game(request.path_params["game"])
    return JSONResponse(game.guide(Config.of(game.name, game.hosted_defaults), True, {}))


def _numbered(live: LiveRoom, request: Request) -> FinishedGame:
    """The game that the path names, or else the latest."""
    games = views.finished_games(live.room)
    require(games, "the recap is ready once the game is over.")
    number: int = request.path_params.get("number", len(games))
    require(1 <= number <= len(games), "this room has no such game.")
    return games[number - 1]


def _token_of(connection: HTTPConnection) -> str:
    return connection.headers.get("x-seat-token", "")


async def _page(request: Request) -> Response:
    return FileResponse(PAGES / "index.html")


async def _lost(request: Request, error: Exception) -> Response:
    """The page looks for a room's code in a mangled address, and else shows the front door."""
    if request.url.path.startswith(("/api/", "/pages/")):
        return JSONResponse({"error": "There is nothing at that address."}, 404)
    return FileResponse(PAGES / "index.html", 404)


async def _body(request: Request) -> dict[str, Any]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        require(len(body) <= limits.MAX_MESSAGE_BYTES, "the message is too long.")
    return json_object(body)


async def _to_nobody(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


async def _refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, JohnvilleError)
    kind = {"is_no_room": True} if isinstance(error, NoRoomError) else {}
    status = 503 if isinstance(error, StoppingError) else 400
    return JSONResponse({"error": sentence(error), **kind}, status)
