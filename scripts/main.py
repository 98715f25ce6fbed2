"""The entry point of the `johnville` command."""

from johnville.scripts.arena import arena
from johnville.scripts.check import check
from johnville.scripts.common import Commands, run
from johnville.scripts.compare import compare
from johnville.scripts.demo import demo
from johnville.scripts.exploit import exploit
from johnville.scripts.export import export
from johnville.scripts.play import play
from johnville.scripts.rehearse import rehearse
from johnville.scripts.replay import replay
from johnville.scripts.serve import serve
from johnville.scripts.suite import suite
from johnville.scripts.train import train
from johnville.scripts.tune import tune
from johnville.scripts.watch import watch

COMMANDS: dict[str, Commands] = {
    "For trainers": (demo, train, compare, watch, replay, export),
    "For benchmarkers": (arena, suite, exploit, tune),
    "For game night": (play, serve, rehearse),
    "For scenario authors": (check,),
}


def main() -> None:
    run(
        COMMANDS,
        "Train, compare and watch agents in tabletop games of secret sheets and sealed bids.",
    )


if __name__ == "__main__":
    main()
