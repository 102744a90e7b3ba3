"""Reading and writing XMP."""

import pytest
from extra_parts import xmp
from hypothesis import given, settings
from hypothesis import strategies as st

from provena_desktop.model.parts import PartKind, Parts
from provena_desktop.model.rules.missing_parts import missing_parts
from provena_desktop.model.rules.tag_parts import bytes_part, tag_parts
from provena_desktop.model.xmp import MAX_XMP_BYTES, can_write, read_xmp, write_xmp

KEYS = ["title", "date", "location", "keywords", "rating", "model", "make", "comment", "com.maker.key"]


def test_common_tags_go_into_their_standard_properties():
    texts = ["A & B", "2021-06-01T12:00:00+0200", "-33.5000+151.2500-002.5/", "cake", "4", "X1", "Acme", "Hi", "own"]
    tags = [part for key, text in zip(KEYS, texts, strict=True) for part in tag_parts(key, text)]
    sidecar = write_xmp(tags)
    assert set(read_xmp(sidecar)) == set(tags)
    for expected in ("<exif:DateTimeOriginal>2021-06-01T12:00:00+02:00<", "<exif:GPSLatitude>33,30.000000S<"):
        assert expected in sidecar.decode()
    assert sidecar.count(b"<provena:Name>") == 1


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(KEYS) | st.text(), st.text(), st.sampled_from([None, PartKind.SOUND]))))
def test_what_can_be_written_is_no_longer_missing(given_tags):
    tags = [part for tag in given_tags for part in tag_parts(*tag)]
    missing = missing_parts(Parts(tuple(tags), True), [], read_xmp(write_xmp(tags)))
    assert not any(map(can_write, missing))


def test_only_plain_text_can_be_written():
    parts = [*tag_parts("stereo_mode", "left_right"), *tag_parts("title", "a\1b"), bytes_part("box", b"1")]
    assert [can_write(part) for part in [*parts, *tag_parts("title", "a\r\nb")]] == [False, False, False, True]


@pytest.mark.parametrize(
    "data",
    [b"<a", b"<camera><lens>5</lens></camera>", b'<!DOCTYPE x [<!ENTITY a "b">]>' + xmp("<my:a>&a;</my:a>"),
     xmp(" " * MAX_XMP_BYTES), xmp("<my:a>" * 5000 + "</my:a>" * 5000)],
    ids=["cut", "other XML", "entities", "huge", "deep"],
)  # fmt: skip
def test_what_is_not_plain_xmp_counts_by_its_bytes(data):
    assert [part.kind for part in read_xmp(data)] == [PartKind.UNKNOWN]


def test_a_structure_counts_by_its_fields_however_they_are_spelt():
    short, other = (read_xmp(xmp(f'<my:face my:who="{who}"/>')) for who in ("Ann", "Bo"))
    assert short == read_xmp(xmp('<my:face rdf:parseType="Resource"><my:who>Ann</my:who></my:face>')) != other
