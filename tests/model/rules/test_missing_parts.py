"""When a keeper's tags say as much as a dropped file's."""

import pytest

from provena_desktop.model.parts import Part, PartKind, Parts
from provena_desktop.model.rules.missing_parts import missing_parts
from provena_desktop.model.rules.tag_parts import tag_parts, tidied


def tagged(**tags):
    return Parts(tuple(tidied(part for key, text in tags.items() for part in tag_parts(key, text))), True)


@pytest.mark.parametrize(
    ("dropped", "kept", "is_held"),
    [
        ("2021-06-01T10:00:00Z", "2021-06-01T12:00:00+0200", True),
        ("2021-06-01T10:00:00Z", "2021-06-01T09:00:00-0200", False),
        ("2021-06-01T10:00:00Z", "2020-01-02T10:00:00.000000Z", True),
        ("2021-06-01T10:00:00Z", "2021-06-01 10:00:00", True),
        ("2021-06-01T10:00:00Z", "2021-06-01 08:00:00", False),
        ("2021-06-01T10:00:00Z", "2021", False),
        ("2021-06-01T10:00:00Z", "1970-01-01T00:00:00Z", False),
        ("2021", "2021-06-01T10:00:00Z", True),
        ("2020", "2021-06-01T10:00:00Z", False),
        ("1904-01-01T00:00:00Z", "", True),
        ("last summer", "2001-06-01T10:00:00Z", False),
    ],
)
def test_a_date_needs_the_same_or_an_earlier_one(dropped, kept, is_held):
    assert (missing_parts(tagged(date=dropped), [tagged(date=kept)]) == []) == is_held


def test_a_corrected_date_is_not_held_by_the_wrong_one_but_the_date_of_an_export_is():
    early, late = "2008-01-01T10:00:00Z", "2021-06-01T10:00:00Z"
    corrected, exported = tagged(creation_time=early, date=late), tagged(creation_time=late, date=early)
    assert [part.value for part in missing_parts(corrected, [tagged(creation_time=early)])] == [corrected.taken]
    assert corrected.taken == "2021-06-01T10:00:00+00:00"
    assert missing_parts(exported, [tagged(creation_time=early)]) == []


@pytest.mark.parametrize(
    ("kept", "is_held"),
    [("+48.87891+002.33759+049.0/", True), ("+48.8789+002.3376/", False), ("+48.8799+002.3376+048.928/", False)],
)
def test_a_place_may_only_be_rounded(kept, is_held):
    assert (missing_parts(tagged(location="+48.8789+002.3376+048.928/"), [tagged(LOCATION=kept)]) == []) == is_held


def test_keywords_may_be_spread_over_the_keepers():
    missing = missing_parts(tagged(keywords="cake, dog, sea"), [tagged(keywords="sea"), tagged(KEYWORDS="dog;cat")])
    assert [part.value for part in missing] == ["cake"]


def test_from_headers_alone_tracks_are_counted():
    track = Part(PartKind.SUBTITLES, "subtitles", "srt")
    assert missing_parts(Parts((track, track)), [Parts((track,))]) == [track]
    assert missing_parts(Parts((track,), True), [Parts((track,), True)]) == [track]
