"""Tags in encodings other than UTF-8, which each version of PyAV treats in its own way."""

from clips import make_clip

from provena_desktop.kinds.video.fingerprint.take import take_fingerprint


def test_tags_that_are_not_utf8_are_read_and_can_be_stored(tmp_path):
    path = make_clip(tmp_path / "a.mkv", 1, 0.4, size=(128, 72), sound=1)
    data = path.read_bytes()
    language = b"\x22\xb5\x9c\x83"  # Matroska's element, with a length of 3
    assert data.count(language + b"und") == 2 and b"Lavf" in data
    path.write_bytes(data.replace(language + b"und", language + b"fr\xe9").replace(b"Lavf", b"Caf\xe9"))
    facts = take_fingerprint(path).facts
    assert facts.seconds == 0.4
    assert [stream.language for stream in facts.streams] == ["fr\ufffd", "fr\ufffd"]
