"""Each bad file gets a cause; a damaged one is read as far as a player would read it."""

import av
import pytest
from benchmarks import corruptions
from clips import make_clip
from remux import remux

from provena_desktop.kinds.video.fingerprint.take import take_fingerprint
from provena_desktop.model.errors import Unreadable

SMALL = (128, 72)


def refused(path, cause):
    with pytest.raises(Unreadable, match=cause):
        take_fingerprint(path)


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"Notes on the shoot\n" * 50, "not a video")])
def test_a_file_that_is_no_video(tmp_path, content, cause):
    (path := tmp_path / "a.mov").write_bytes(content)
    refused(path, cause)


def test_a_path_that_is_no_file(tmp_path):
    (tmp_path / "loop.mp4").symlink_to("loop.mp4")
    refused(tmp_path / "gone.mp4", "^No such file")
    refused(tmp_path / "loop.mp4", "^Too many levels")
    refused(tmp_path, "^Is a directory")


@pytest.mark.parametrize(
    "playlist", ["ffconcat version 1.0\nfile real.ts\n", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nreal.ts\n"]
)
def test_a_playlist_does_not_lead_to_another_file(tmp_path, playlist):
    make_clip(tmp_path / "real.ts", 1, 1, size=SMALL)
    (path := tmp_path / "a.mp4").write_text(playlist)
    refused(path, "not a video")


@pytest.mark.parametrize("cover", [False, True])
def test_sound_alone_is_passed_over_with_or_without_cover_art(tmp_path, cover):
    clip = make_clip(tmp_path / "a.mp4", 1, 1, size=SMALL, sound=1)
    refused(remux(clip, tmp_path / "b.mp4", keep=lambda kind, _: kind == "audio", cover=cover), "sound only")


@pytest.mark.parametrize("size", [(17_410, 2), (2, 17_410)])
def test_frames_past_the_limit_are_refused(tmp_path, size):
    (path := tmp_path / "a.y4m").write_bytes(b"YUV4MPEG2 W%d H%d F25:1 Cmono\nFRAME\n" % size + bytes(40_000))
    refused(path, "past the limit")


def test_a_16k_wide_frame_is_read(tmp_path):
    (path := tmp_path / "a.y4m").write_bytes(b"YUV4MPEG2 W16384 H64 F25:1 Cmono\nFRAME\n" + bytes(16384 * 64))
    assert take_fingerprint(path).facts.width == 16384


@pytest.mark.parametrize("suffix", [".mp4", ".mkv"])
def test_a_length_past_the_limit_is_refused_at_once(tmp_path, suffix):
    clip = make_clip(tmp_path / "a.mp4", 1, 24, size=(32, 32), options={"bf": "0"})
    long = remux(clip, tmp_path / f"b{suffix}", retime=lambda time: time * 25 * 500)
    packets = []
    with pytest.raises(Unreadable, match="longer than the limit"):
        take_fingerprint(long, on_packet=lambda share: packets.append(1) or len(packets) < 3 or pytest.fail("decoded"))


@pytest.mark.parametrize("suffix", [".mkv", ".avi", ".flv", ".mp4"])
@pytest.mark.parametrize("inside_packet", [0, 30])
def test_a_cut_off_file_is_read_to_the_cut_and_is_damaged(tmp_path, suffix, inside_packet):
    path = make_clip(tmp_path / f"a{suffix}", 1, 6, size=SMALL, codec="mpeg4" if suffix == ".avi" else "libx264")
    if suffix == ".mp4":
        path = remux(path, tmp_path / "index first.mp4", options={"movflags": "faststart"})
    with av.open(str(path)) as container:
        cut = [packet.pos for packet in container.demux()][75] + inside_packet
    path.write_bytes(path.read_bytes()[:cut])
    facts = take_fingerprint(path).facts
    assert facts.seconds == pytest.approx(3, abs=0.2)
    assert facts.damaged


def test_a_cut_off_mp4_whose_index_was_at_the_end_is_unreadable(tmp_path):
    path = make_clip(tmp_path / "a.mp4", 1, 2, size=SMALL)
    path.write_bytes(path.read_bytes()[:5000])
    refused(path, "not a video")


def test_decoding_goes_on_past_bad_packets(tmp_path):
    path = make_clip(tmp_path / "a.mp4", 1, 6, size=SMALL)
    data = bytearray(path.read_bytes())
    with av.open(str(path)) as container:
        for packet in list(container.demux())[20:25]:
            data[packet.pos : packet.pos + packet.size] = b"\xff" * packet.size
    path.write_bytes(data)
    facts = take_fingerprint(path).facts
    assert (facts.seconds, facts.damaged) == (6, True)


def test_corrupt_files_are_read_or_refused(tmp_path):
    outcomes = corruptions.run(tmp_path, range(60))
    assert set(outcomes) == {"whole", "damaged", "unreadable"}
