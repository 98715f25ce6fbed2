"""`johnville serve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from johnville.engine.errors import JohnvilleError
from johnville.scripts.common import AgentTimeout, Seed, out, run

if TYPE_CHECKING:
    from johnville.envs.config import Config


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    data: Annotated[
        Path | None, typer.Option(help="Where rooms are kept.", show_default="your data folder")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where friends reach it, through a tunnel or a proxy."),
    ] = None,
    proxy: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="That proxy's IP address, if on another machine."),
    ] = None,
    pace: Annotated[float, typer.Option(min=0, max=60, help="Seconds before a bot acts.")] = 1.5,
    scenarios: Annotated[
        list[Path] | None,
        typer.Option("--scenario", help="Offer this TOML file, of either game. Repeatable."),
    ] = None,
    llm: Annotated[
        str | None,
        typer.Option(metavar="MODEL@URL", help="Offer this language model as a bot."),
    ] = None,
    agents: Annotated[
        list[str] | None,
        typer.Option(
            "--agent", help="Offer this run folder or module:attribute as a bot. Repeatable."
        ),
    ] = None,
    agent_timeout: AgentTimeout = 10,
    seed: Seed = None,
    salvage: Annotated[
        bool, typer.Option("--salvage", help="Go on with what is left of a damaged folder.")
    ] = False,
) -> None:
    """Host a game night in the browser, with bots in the empty seats."""
    import asyncio
    import contextlib

    import segno
    from platformdirs import user_data_path

    from johnville.agents.llm.endpoint import Endpoint
    from johnville.engine.files import user_path
    from johnville.engine.kernel_background import compiling_in_background
    from johnville.engine.seeds import seed_or_new
    from johnville.table.bots.guests import Guests
    from johnville.table.games import TABLE_GAMES
    from johnville.table.rooms.scenarios import ScenarioRegistry
    from johnville.table.web import server
    from johnville.table.web.public_url import PublicUrl

    if proxy is not None and (public_url is None or not lan):
        raise JohnvilleError("--proxy needs --public-url, and --lan so that the proxy can connect.")
    public = None if public_url is None else PublicUrl.parsed(public_url, proxy)
    seed = None if seed is None else seed_or_new(seed)
    model = None if llm is None else Endpoint.named(llm)
    registry = ScenarioRegistry(map(_config_of, scenarios or ()))
    addresses = server.lan_addresses() if lan else []
    if lan and not addresses:
        raise JohnvilleError("this machine is on no network. Join one, or leave out --lan.")
    folder = user_path(data) if data else user_data_path("johnville")
    with contextlib.ExitStack() as unless_ready:
        listener = unless_ready.enter_context(server.listen(port, lan=lan))
        guests = Guests.loaded(agents or [], TABLE_GAMES, agent_timeout)
        unless_ready.pop_all()
    port = listener.getsockname()[1]
    urls = [f"http://{address}:{port}" for address in addresses]

    def announce(_: object) -> None:
        out.print(f"The table is at http://localhost:{port}", style="bold", soft_wrap=True)
        if urls:
            out.print(f"Phones on this network: {' or '.join(urls)}", soft_wrap=True)
        if public:
            out.print(f"Friends anywhere: {public.origin}", soft_wrap=True, markup=False)
            out.print(f"Point your tunnel or proxy at http://{server.LOOPBACK}:{port}")
        if public or urls:
            segno.make_qr(public.origin if public else urls[0]).terminal(compact=True)
        else:
            out.print("Only this machine can reach it. For phones, add --lan.")
        for game in filter(guests.of, TABLE_GAMES):
            out.print(f"Agents on offer for {game}: {', '.join(guests.of(game))}", markup=False)
        out.print(f"Rooms are kept in {folder}. Ctrl+C stops; they resume next time.")

    def say_ready() -> None:
        out.print("Ready to deal.")
        if background.is_busy:
            out.print("The engine is being compiled meanwhile. Nobody needs to wait for that.")

    serving = server.serve(
        listener,
        folder,
        bot_pause=pace,
        seed=seed,
        lan_url=urls[0] if urls else None,
        public=public,
        model=model,
        guests=guests,
        registry=registry,
        salvage=salvage,
        on_start=announce,
        on_ready=say_ready,
    )
    with (
        contextlib.closing(guests),
        compiling_in_background() as background,
        contextlib.suppress(KeyboardInterrupt),
    ):
        asyncio.run(serving)


def _config_of(scenario: Path) -> "Config":
    from johnville.envs.config import Config
    from johnville.envs.scenario_files import game_of_scenario

    return Config.for_table(game_of_scenario(scenario), {"scenario": scenario})


if __name__ == "__main__":
    run([serve])
