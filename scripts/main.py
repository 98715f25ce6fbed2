"""The entry point of the `johnville` command."""

from johnville.scripts.arena import arena
from johnville.scripts.bench import bench
from johnville.scripts.bench_table import bench_table
from johnville.scripts.calibrate import calibrate
from johnville.scripts.check import check
from johnville.scripts.common import run
from johnville.scripts.demo import demo
from johnville.scripts.exploit import exploit
from johnville.scripts.export import export
from johnville.scripts.gain import gain
from johnville.scripts.play import play
from johnville.scripts.rehearse import rehearse
from johnville.scripts.replay import replay
from johnville.scripts.serve import serve
from johnville.scripts.suite import suite
from johnville.scripts.train import train
from johnville.scripts.tune import tune
from johnville.scripts.watch import watch


def main() -> None:
    run(
        [
            *(demo, train, watch, replay, export),
            *(arena, suite, exploit, check),
            *(play, serve, rehearse),
            *(tune, calibrate, gain, bench, bench_table),
        ],
        "Train, compare and watch agents in tabletop games of secret sheets and sealed bids.",
    )


if __name__ == "__main__":
    main()
