"""The part of a scan that decodes near misses: what it stores, what it leaves, and who agrees with it."""

from itertools import combinations

import pytest
from clips import join_clips, piece, still
from hypothesis import given
from hypothesis import strategies as st

from provena_desktop.jobs.job import Job
from provena_desktop.library.scan import settling
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.errors import Cancelled
from provena_desktop.model.near_misses import Shortlists

SLIDE = still(1)
LECTURE = {"size": (160, 90), "rate": 5, "sound": 1}


def rules(desk):
    return sorted(row["rule"] for row in desk.rows("pairs"))


@pytest.fixture
def lectures(desk):
    desk.put("talk.mp4", SLIDE, 6, crf=18, **LECTURE)
    desk.put("trim.mp4", SLIDE, 3, start=2.2, crf=32, **LECTURE)
    return desk


def test_a_scan_a_look_up_and_an_explanation_agree(lectures, stock):
    lectures.scan()
    assert rules(lectures) == ["still-same-sound"]
    assert "the sound is the same" in lectures.run("explain", lectures / "trim.mp4", lectures / "talk.mp4").output
    found = lectures.rows("lookup", stock(SLIDE, 3, start=2.2, crf=28, **LECTURE))
    assert [row["kind"] for row in found] == ["copy", "copy"]


def test_a_pair_waits_while_settling_is_off_or_stopped_or_its_drive_is_away(lectures, monkeypatch):
    lectures.run("settings", "--near-misses", "0")
    lectures.scan()
    assert rules(lectures) == ["nothing-moves"]

    lectures.run("settings", "--near-misses", "3")
    away = lectures.footage.rename(lectures.top / "away")
    lectures.run("scan")
    away.rename(lectures.footage)

    def stop(*_):
        raise Cancelled

    with monkeypatch.context() as patch, pytest.raises(Cancelled):
        patch.setattr(settling.matches, "replace_between", stop)
        scan(lectures.library, Job())
    assert rules(lectures) == ["nothing-moves"]
    lectures.scan()
    assert rules(lectures) == ["still-same-sound"]


@pytest.mark.slow
def test_a_still_copy_goes_only_if_it_has_no_sound_of_its_own(desk, tmp_path):
    desk.put("talk.mp4", SLIDE, 12, crf=18, **LECTURE)
    desk.put("copy.mp4", SLIDE, 12, crf=30, **LECTURE)
    pieces = [piece(SLIDE, 11.4, sound=1), piece(SLIDE, 0.6, sound=2)]
    join_clips(desk / "remark.mp4", pieces, crf=30, size=(160, 90), rate=5)
    desk.scan()
    assert ("remark.mp4", "talk.mp4", "copy") in desk.pairs()
    desk.mark("keep", "talk.mp4")
    desk.mark("drop", "copy.mp4", "remark.mp4")
    desk.apply(status=1)
    assert desk.on_disk().keys() == {"talk.mp4", "remark.mp4"}


@given(st.permutations(list(combinations(range(6), 2))), st.sets(st.integers(0, 14)), st.integers(1, 3), st.randoms())
def test_the_pairs_that_are_decoded_are_few_and_owe_nothing_to_order(pairs, places, most, random):
    copies = {pairs[place] for place in places}

    def decoded(choose):
        lists, done = Shortlists(pairs, most), set()
        while due := [pair for pair in lists.of(range(6)) if pair not in done]:
            done.add(pair := choose(due))
            if pair in copies:
                lists.remove(pair)
        return done

    done = decoded(min)
    assert pairs[0] in done
    assert decoded(random.choice) == done
    assert all(sum(content in pair for pair in done - copies) <= most for content in range(6))
