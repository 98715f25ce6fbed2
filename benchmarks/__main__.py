"""The maintainers' commands. `./run NAME` runs `python -m benchmarks NAME`."""

from benchmarks.bench import bench
from benchmarks.bench_table import bench_table
from benchmarks.calibrate import calibrate
from benchmarks.conventions import conventions
from benchmarks.distil import distil
from benchmarks.gain import gain
from benchmarks.scenes import scenes
from benchmarks.signals import signals
from benchmarks.specialists import specialists
from johnville.engine.kernel_runner import compile_at_once
from johnville.scripts.common import run


def main() -> None:
    compile_at_once()
    run(
        [bench, bench_table, calibrate, conventions, distil, gain, scenes, signals, specialists],
        "Measure Johnville itself.",
    )


if __name__ == "__main__":
    main()
