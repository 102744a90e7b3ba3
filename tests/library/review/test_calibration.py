import random

import pytest

from provena_desktop.jobs.job import Job
from provena_desktop.library.scan.drift import Measure
from provena_desktop.library.scan.scanning import scan


@pytest.fixture
def scanned(desk):
    desk.put("master.mp4", 1, 6, crf=18)
    desk.put("trim.mp4", 1, 3, start=2)
    desk.put("other.mp4", 2)
    desk.scan()
    return desk


def test_calibrate_counts_misses_and_recommends(scanned):
    (known := scanned / "known.csv").write_text("a,b,same\nmaster.mp4,trim.mp4,yes\nmaster.mp4,other.mp4,no\n")
    rows = {row["setting"]: row for row in scanned.rows("calibrate", known)}
    assert [rows["normal"][column] for column in ("misses", "false_pairs", "recommended")] == [0, 0, True]
    assert rows["votes 32"]["misses"] == 1
    known.write_text("a,b,same\nmaster.mp4,missing.mp4,yes\n")
    assert "missing.mp4 cannot be read" in scanned.run("calibrate", known, status=1).output


def test_marks_and_dismissals_can_stand_for_the_file(scanned):
    assert "no known pairs" in scanned.run("calibrate", status=1).output
    scanned.run("dismiss", scanned / "master.mp4", scanned / "trim.mp4")
    rows = {row["setting"]: row for row in scanned.rows("calibrate")}
    assert (rows["normal"]["false_pairs"], rows["normal"]["recommended"]) == (1, False)


def test_explain_names_the_rule_or_the_stage(scanned, stock):
    def explained(other):
        return {row["name"]: row["value"] for row in scanned.rows("explain", scanned / "master.mp4", other)}

    copy, unrelated = explained(scanned / "trim.mp4"), explained(stock(3))
    assert (copy["result"], copy["coverage"]) == ("copy", "100% of B is in A; 50% of A is in B")
    assert copy["probably original"].startswith("A")
    assert unrelated["result"].startswith("no match; stopped at the stage")
    assert len(scanned.files()) == 3


def test_a_batch_unlike_the_earlier_ones_brings_a_warning(desk):
    def add_batch(name, data):
        for number in range(25):
            (desk / f"{name}{number}.braw").write_bytes(data())
        return [drift.measure for drift in scan(desk.library, Job()).warnings]

    chance = random.Random(0)
    desk.run("folders", "add", desk.footage)
    assert add_batch("a", lambda: chance.randbytes(99)) == []
    assert add_batch("b", lambda: chance.randbytes(99)) == []
    assert add_batch("c", lambda: b"the same") == [Measure.DUPLICATE_SHARE]
