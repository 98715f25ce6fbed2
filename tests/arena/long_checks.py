"""The arena's slow measurements: python tests/arena/long_checks.py [NAME ...]"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from johnville.arena.exploit.exploitability import exploit
from johnville.arena.match import play_match

PAIR = ["heuristic", "naive"]
TRIALS = 1000


def coverage(games=("john",)):
    """How often the 95% intervals hold the values from a very long run."""
    for game in games:
        truth = play_match(game, PAIR, 1_000_000, seed=TRIALS)
        for limit in ({"games": 1000}, {"precision": 0.02}):
            trials = [play_match(game, PAIR, seed=x, workers=1, **limit) for x in range(TRIALS)]
            held = {
                f"{each.agent} among {each.among}": sum(
                    _holds(trial.score(each.agent, each.among), each.score) for trial in trials
                )
                for each in truth.matchups
            }
            lead = truth.standings[1].behind
            held["the lead"] = sum(_holds(trial.standings[1].behind, lead) for trial in trials)
            print(f"{game}, {limit}: of {TRIALS}, {held}")


def team_coverage():
    coverage(["internville"])


def _holds(estimate, truth):
    return estimate.low <= truth.mean <= estimate.high


def million():
    """The time and the peak memory of the whole command, with all cores and with one."""
    for games, workers in ((10**6, []), (10**5, ["--workers=1"]), (10**6, ["--workers=1"])):
        command = ["-m", "johnville.scripts.main", "arena", "john", *PAIR, f"--games={games}"]
        started = time.monotonic()
        with subprocess.Popen(
            [sys.executable, *command, *workers, "--seed=0", "--json"], stdout=subprocess.PIPE
        ) as process:
            played = json.load(process.stdout)["games"]
            usage = os.wait4(process.pid, 0)[2]
        print(
            f"{played:,} games {workers or 'on all cores'}: {time.monotonic() - started:.1f} s, "
            f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, peak {usage.ru_maxrss // 1024} MB"
        )


def sizes():
    """CPU time a game in one process, away from two entrants at four seats."""
    five = ["heuristic", "naive", "random", "gambler", "miser"]
    play_match("john", five, 1, 0, workers=1)
    for entrants, games, options in (
        *((PAIR, 200_000, {"players": seats}) for seats in (2, 4, 8)),
        (five * 4, 200_000, {}),
        (five * 4, 1, {}),
    ):
        started = time.process_time()
        played = play_match("john", entrants, games, 0, options, workers=1).games
        each = (time.process_time() - started) / played
        print(f"{len(entrants)} entrants, {played:,} games, {options}: {1e6 * each:.0f} us a game")


def calibration():
    """What `exploit` finds on the tiny preset, beside what there is to find."""
    for agent in ("random", "naive", "heuristic", "cfr"):
        found = exploit("john", agent, decisions=600_000, seed=0, options={"scenario": "tiny"})
        gain, truth = found.gain, found.truth.nash_conv / 2
        print(f"{agent}: found {gain.mean:.3f} ±{gain.margin:.3f} of {truth:.2g} ({truth:.3f})")


def flaw():
    """`exploit` against `heuristic`, and against the same with a planted flaw."""
    for agent in ("heuristic", "support.entrants:NeverBids"):
        gain = exploit("john", agent, decisions=1_000_000, games=20_000, seed=0).gain
        print(f"{agent}: a gain of {gain.mean:.3f} ±{gain.margin:.3f}")


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).resolve().parent.parent))
    every = coverage, team_coverage, million, sizes, calibration, flaw
    checks = {check.__name__: check for check in every}
    for name in sys.argv[1:] or checks:
        checks[name]()
