"""`detect` on a machine that was busy for a while."""

import csv
import random

import pytest

from histories import commit, findings, levels, record

NAMES = ["add", "copy", "divide", "hash", "parse", "scan", "sort", "sum"]


def suite(busy, **steps):
    """In the `busy` runs all are slower by one share that jumps about, and each feels it differently."""

    def benchmark(place, name):
        level = levels(100, *steps.get(name, []), noise=0.002, seed=place)
        share = 0.6 + 0.15 * place
        return lambda number: level(number) * (1 + share * random.Random(number).uniform(0.1, 0.16) * (number in busy))

    return {name: benchmark(place, name) for place, name in enumerate(NAMES)}


def found_in_table(work, benchmarks, count):
    rows = [f"{name},{number},{value(number)}\n" for name, value in benchmarks.items() for number in range(count)]
    table = work.write("series.csv", "series,index,value\n" + "".join(rows))
    done = work.lanelab("detect", table, "--format=csv", status=(0, 1))
    return [(row["series"], int(row["index"])) for row in csv.DictReader(done.stdout.splitlines())], done.stderr


@pytest.mark.parametrize("busy", [range(0, 20), range(40, 60), range(65, 80)], ids=["first", "middle", "last"])
def test_a_busy_spell_is_no_step(work, busy):
    found, warnings = found_in_table(work, suite(busy), 80)
    assert found == []
    assert ("in the last 15 runs" in warnings) == (79 in busy)


def test_one_series_alone_cannot_tell(work):
    assert found_in_table(work, {"sum": suite(range(40, 60))["sum"]}, 80)[0] == [("sum", 40), ("sum", 60)]


def test_a_large_regression_shows_during_a_spell(work):
    assert found_in_table(work, suite(range(60, 80), hash=[(70, 250)]), 80)[0] == [("hash", 70)]


def test_a_small_regression_shows_after_the_spell_with_it_for_a_range(work):
    record(work, range(80), suite(range(40, 60), hash=[(50, 105)]))
    [found] = findings(work)
    assert (found["name"], found["base"], found["first"]) == ("hash", commit(39), commit(60))
    assert found["ratio"] == pytest.approx(1.05, abs=0.005)


@pytest.mark.parametrize("steps", [[(75, 110)], [(40, 110), (50, 100)], [(40, 110), (48, 120), (56, 130)]])
def test_steady_regressions_of_everything_stand(work, steps):
    found, _ = found_in_table(work, suite([], **dict.fromkeys(NAMES, steps)), 80)
    assert sorted(found) == [(name, number) for name in NAMES for number, _ in steps]


def wandering(seed, **steps):
    """The machine's speed strays by a percent or two, and keeps to it for some runs."""
    chance, machine = random.Random(seed), [0]
    for _ in range(300):
        machine.append(0.9 * machine[-1] + chance.gauss(0, 0.004))

    def benchmark(place):
        level = levels(100, *steps.get(f"b{place}", steps.get("all", [])), noise=0.006, seed=100 * seed + place)
        return lambda number: level(number) * (1 + machine[number])

    return {f"b{place}": benchmark(place) for place in range(30)}


def test_a_wandering_machine_is_no_step(work):
    assert found_in_table(work, wandering(4), 300)[0] == []
    assert found_in_table(work, {"alone": wandering(4)["b0"]}, 300)[0] != []


@pytest.mark.parametrize("slowed, count", [("b3", 1), ("all", 30)])
def test_a_wandering_machine_hides_no_small_regression(work, slowed, count):
    found = found_in_table(work, wandering(4, **{slowed: [(150, 104.5)]}), 300)[0]
    assert len([name for name, index in found if abs(index - 150) <= 2]) == count


def test_benchmarks_that_take_turns_have_no_median_to_hide_a_regression(work):
    rows = [f"b{place},{number},{levels(100, (120, 104), seed=place)(number)}\n"
            for place in range(12) for number in range(place % 4, 240, 4)]
    work.write("turns.csv", "series,index,value\n" + "".join(rows))
    assert len(findings(work, "turns.csv")) == 12
