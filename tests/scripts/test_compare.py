"""`johnville compare`, on the runs that the first release wrote and on altered copies of them."""

import json
import shutil
import sys
from pathlib import Path
from statistics import fmean, stdev

import pytest

from johnville.agents.run_folder import Budget, Run
from johnville.arena.match import play_match
from johnville.arena.sweep.comparison import AcrossSeeds, across_seeds
from johnville.arena.sweep.folders import StoredRun
from johnville.arena.sweep.groups import named_groups

from support.runs import contents, untrained

RELEASED = Path(__file__).parent.parent / "released" / "v1"
T_FOR_THREE = 4.302653


def copy_run(folder, seed, game="john", source="run", **changes):
    path = shutil.copytree(RELEASED / game / source, Path(folder)) / "run.json"
    run = json.loads(path.read_bytes()) | {"seed": seed}
    for key, value in changes.items():
        run[key] = run[key] | value if isinstance(value, dict) else value
    path.write_text(json.dumps(run))


def names_of(*plans):
    return list(named_groups([StoredRun(Path(str(n)), plan) for n, plan in enumerate(plans)]))


def plan(seed=0, recipe="quick", budget=None, options=None, **changes):
    return Run.plan("john", Budget(**budget or {"seconds": 60}), recipe, seed, options, changes)


def test_seeds_are_grouped_scored_and_drawn(cli, game):
    for seed in (3, 1, 2):
        copy_run(f"runs/usual/{seed}", seed, game)
    copy_run("runs/slow", 1, game, recipe={"learning_rate": 0.001})
    before = contents(Path("runs"))
    found = cli("compare runs/usual/1 runs --games 300 --json").json
    usual, slow = found["groups"]
    assert (usual["name"], slow["name"]) == ("learning_rate=0.02", "learning_rate=0.001")
    assert [run["seed"] for run in usual["runs"]] == [1, 2, 3]
    scores = [run["score"] for run in usual["runs"]]
    assert len(set(scores)) > 1, "one network under three seeds should meet three sets of deals"
    assert usual["score"]["mean"] == pytest.approx(fmean(scores))
    assert usual["score"]["high"] >= fmean(scores) + T_FOR_THREE * stdev(scores) / 3**0.5 - 1e-6
    assert slow["score"] == {"mean": scores[0], "low": None, "high": None}
    assert Path(found["plot"]).read_bytes().startswith(b"\x89PNG")

    told = cli("compare runs --games 300").text
    assert "none: one seed" in told
    assert (f"{scores[1]:.1%}" if game == "john" else f"{scores[1]:.3f}") in told
    assert "learning-curves-2.png" in told
    assert contents(Path("runs")) == before


def test_a_score_is_what_the_arena_finds(cli, game):
    copy_run("naive", 1, game)
    untrained(game).save(Path("naive/policy.safetensors"))
    shutil.copy(RELEASED / game / "scenario.toml", ".")
    [group] = cli("compare naive --games 6000 --json").json["groups"]
    match = play_match(game, {"run": untrained(game)}, 12_000, 0, group["options"], workers=1)
    score = match.score("run", "naive" if game == "john" else "run")
    assert group["score"]["mean"] == pytest.approx(score.mean, abs=2 * score.margin)


def test_the_interval_of_three_seeds_is_students():
    margin = T_FOR_THREE * 0.1 / 3**0.5
    found = across_seeds([0.1, 0.2, 0.3], is_share=False)
    assert (found.low, found.high) == pytest.approx((0.2 - margin, 0.2 + margin))
    assert across_seeds([0.1, 0.2, 0.3], is_share=True).low == 0
    assert across_seeds([0.5, 0.5], True, least_margin=0.25) == AcrossSeeds(0.5, 0.25, 0.75)


def test_a_curve_ends_with_its_shortest_run_and_counts_a_repeated_save_once(cli):
    logs = {1: [(0, 0), (100, 0.2), (100, 0.2), (200, 0.4)], 2: [(0, 0), (400, 0.4)]}
    for seed, log in logs.items():
        copy_run(str(seed), seed, curve=[{"decisions": x, "scores": {"a": y}} for x, y in log])
    curve = cli("compare . --games 3 --json").json["groups"][0]["curves"]["a"]
    assert curve["decisions"] == [0, 100, 200]
    assert [score["mean"] for score in curve["scores"]] == pytest.approx([0, 0.15, 0.3])


def test_a_group_is_named_by_what_sets_it_apart():
    assert names_of(plan(), plan(1, keep_checkpoints=True)) == ["all runs"]
    assert names_of(plan(), plan(hidden=[8])) == ["hidden=[64,64]", "hidden=[8]"]
    assert names_of(plan(), plan(options={"players": 3})) == ["players=4", "players=3"]
    assert names_of(plan(), plan(epochs=2), plan(recipe="recurrent")) == [
        "recipe=quick",
        "recipe=quick epochs=2",
        "recipe=recurrent",
    ]


def test_other_lengths_are_other_groups_but_seeds_extended_alike_stay_together():
    budgets = {"seconds": 60}, {"seconds": 90.0}, {"seconds": 90.3}, {"decisions": 2_000_000}
    plans = [plan(seed, budget=budget) for seed, budget in enumerate(budgets)]
    assert names_of(*plans) == ["seconds=60", "seconds=90", "decisions=2,000,000"]


def test_a_scenario_is_known_by_its_contents(cli):
    copy_run("a", 1)
    copy_run("b", 2, options={"scenario": "moved.toml"})
    copy_run("c", 3, scenario={"title": "Edited"})
    result = cli("compare a b c --games 3 --json")
    sizes = {group["name"]: len(group["runs"]) for group in result.json["groups"]}
    assert sizes == {"scenario=scenario.toml": 2, "scenario=scenario.toml #2": 1}
    assert "The groups differ in scenario" in result.err


def test_users_text_stays_text(cli):
    copy_run("[red]$x\x1b", 1, recipe={"start": r"$\frac$[b]<i>犬"})
    copy_run("plain", 1)
    told = cli("compare . --games 3 --plot curves.svg").text
    assert r"[red]$x\x1b" in told
    assert r"start=$\frac$[b]<i>犬" in told
    assert r"start=$\frac$[b]&lt;i&gt;\u72ac" in Path("curves.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent", "absent does not exist"),
        ("empty", "empty holds no training run"),
        ("a/run.json", "a/run.json is a file"),
        ("a other", "a is a run of john, and other is a run of internville"),
        ("a copy", "a and copy have the same settings and the same seed, 1"),
        ("a stopped", "johnville train john --resume --out stopped"),
        ("a broken", "broken/policy.safetensors"),
        ("a --games 0", "The nearest is 1"),
        ("a --plot curves.txt", "--plot takes a .png"),
        ("a --plot a/learning-curve.png", "is already there"),
    ],
)
def test_bad_input_gets_one_error_and_writes_nothing(cli, arguments, message):
    Path("empty").mkdir()
    copy_run("a", 1)
    copy_run("copy", 1)
    copy_run("other", 2, "internville")
    copy_run("stopped", 3, source="stopped-run")
    copy_run("broken", 4)
    Path("broken/policy.safetensors").unlink()
    before = contents(Path())
    result = cli(f"compare {arguments}")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
    assert contents(Path()) == before


def test_without_the_plot_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "johnville.arena.sweep.plot", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = cli("compare runs")
    assert result.status == 2
    assert "needs matplotlib, which comes with the 'plot' extra" in result.err
