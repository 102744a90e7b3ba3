"""Which of two real files is the later generation, when the copy is encoded from the source's decoded pictures."""

from dataclasses import replace
from functools import cache

import av
import pytest
from clips import make_clip, title
from kinds.video.scenes import cropped, subject, the_copy

from provena_desktop.kinds.video.verify.generation.judge import judge_generation
from provena_desktop.kinds.video.verify.generation.signs import Signs
from provena_desktop.kinds.video.verify.generation.weighing import ENOUGH, later_side, points
from provena_desktop.media.writer import REPEATABLE_X264
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.match import Change
from provena_desktop.model.proof import Later

SECONDS = 2.6
CAREFUL = {"preset": "veryfast"}
known = cache(subject)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return make_clip(tmp_path_factory.mktemp("generation") / "source.mp4", 1, SECONDS, crf=20, options=CAREFUL)


@pytest.fixture(scope="module")
def whole(source):
    return make_clip(source.with_name("whole.mp4"), 1, SECONDS, crf=30, options=CAREFUL)


def transcoded(source, path, filters=(), codec="libx264", layout="yuv420p", rate=25, **options):
    with av.open(str(source)) as given, av.open(str(path), "w") as made:
        graph = av.filter.Graph()
        steps = [graph.add(*each.split("=", 1)) for each in (*filters, f"format={layout}")]
        graph.link_nodes(graph.add_buffer(template=given.streams.video[0]), *steps, graph.add("buffersink")).configure()
        frames = []
        for frame in [*given.decode(video=0), None]:
            graph.push(frame)
            while True:
                try:
                    frames.append(graph.pull())
                except (av.BlockingIOError, av.EOFError):
                    break
        options |= REPEATABLE_X264 if codec == "libx264" else {}
        stream = made.add_stream(codec, rate, options={"preset": "veryfast", "threads": "1"} | options)
        stream.width, stream.height, stream.pix_fmt = frames[0].width, frames[0].height, layout
        for frame in frames:
            frame.pict_type = av.video.frame.PictureType.NONE
            made.mux(stream.encode(frame))
        made.mux(stream.encode(None))
    return path


def verdict(dropped, kept):
    a, b = known(dropped), known(kept)
    return judge_generation(dropped, kept, [the_copy(a, b)], a.facts, b.facts, lambda: None)


COPIES = {
    "re-encoded": {"crf": "25"},
    "crushed": {"crf": "32", "preset": "ultrafast"},
    "bloated": {"crf": "10"},
    "smaller": {"filters": ["scale=214:120"], "crf": "28"},
    "enlarged": {"filters": ["scale=480:270"], "crf": "18"},
    "mirrored": {"filters": ["hflip"], "crf": "25"},
    "turned": {"filters": ["transpose=1"], "crf": "25"},
    "trimmed": {"filters": ["trim=start_frame=7", "setpts=PTS-STARTPTS"], "crf": "25"},
    "hevc": {"codec": "libx265", "crf": "30", "preset": "ultrafast", "x265-params": "log-level=none:pools=none"},
}


@pytest.mark.parametrize("how", COPIES.values(), ids=COPIES)
def test_a_copy_is_the_later_generation(source, tmp_path, how):
    assert verdict(transcoded(source, tmp_path / "copy.mp4", **how), source) is Later.DROPPED


FLATTERING = {
    "sharpened": {"filters": ["unsharp=5:5:0.6"], "crf": "23"},
    "sharpened and rich": {"filters": ["unsharp=5:5:1"], "crf": "12"},
    "grainy": {"filters": ["noise=alls=6:allf=t"], "crf": "16"},
    "padded with repeats": {"filters": ["fps=50"], "rate": 50, "crf": "25"},
    "prores": {"codec": "prores", "layout": "yuv422p10le"},
}


@pytest.mark.parametrize("how", FLATTERING.values(), ids=FLATTERING)
def test_a_copy_that_looks_richer_does_not_beat_its_source(source, tmp_path, how):
    assert verdict(source, transcoded(source, tmp_path / "copy.mov", **how)) is not Later.DROPPED


@pytest.mark.parametrize("lighter", [1, -1], ids=["a", "b"])
def test_a_far_lighter_file_is_not_the_later_one_if_the_heavier_shows_nothing_more(source, lighter):
    match = replace(the_copy(known(source), known(source)), changes=frozenset({Change.RE_ENCODED}))

    def against_lighter(error, bits, lean=1, match=match):
        way = lighter * lean
        signs = Signs(64, 0.45 * way, (0, 0.6 * way, 0, 0), 0, 0.3 * way, error, None, bits * lighter)
        return points(match, signs) * lighter

    assert against_lighter(error=-5, bits=4.5) == against_lighter(error=-0.5, bits=2.5) == 0
    assert min(against_lighter(error=6, bits=4.5), against_lighter(error=-5, bits=1)) > ENOUGH
    assert against_lighter(error=-5, bits=4.5, match=replace(match, detail=2.0**lighter)) > ENOUGH
    assert against_lighter(error=-5, bits=4.5, lean=-1) < -ENOUGH


def test_a_run_that_is_set_aside_still_dissents(source):
    match = replace(the_copy(known(source), known(source)), changes=frozenset({Change.RE_ENCODED}))
    against_lighter = Signs(64, 0.45, (0, 0.6, 0, 0), 0, 0.3, -5, None, 4.5)
    against_heavier = Signs(64, -0.45, (0, -1.2, -1.2, 0), 0, -1, -5, None, 4.5)
    assert points(match, against_lighter) == 0
    assert points(match, against_heavier) < -2 * ENOUGH
    assert later_side(match, [against_heavier]) == 1
    assert later_side(match, [against_lighter]) is None
    assert later_side(match, [against_lighter, against_heavier]) is None


def test_of_two_exports_the_far_poorer_is_worse_and_near_equals_are_a_toss_up(source, tmp_path):
    poor, equal = (make_clip(tmp_path / f"{crf}.mp4", 1, SECONDS, crf=crf, options=CAREFUL) for crf in (33, 20.5))
    assert (verdict(poor, source), verdict(source, poor)) == (Later.DROPPED, Later.KEPT)
    assert verdict(equal, source) is Later.NEITHER


@pytest.mark.parametrize(
    "how",
    [{"rate": 12}, {"edit": title("PREVIEW")}, {"edit": title("DAY 1", start=1, end=2.2)}, {"edit": cropped(0.8, 0.8)}],
    ids=["fewer frames", "watermark", "passing title", "crop"],
)
def test_a_richer_export_with_less_in_it_does_not_beat_a_poor_whole_one(whole, tmp_path, how):
    rich = make_clip(tmp_path / "rich.mp4", 1, SECONDS, crf=14, options=CAREFUL, **how)
    assert verdict(whole, rich) is not Later.DROPPED
    assert Change.OVERLAY not in the_copy(known(whole), known(rich)).a.edits


def test_a_file_that_cannot_be_read_gives_no_verdict(source, tmp_path):
    copy = transcoded(source, tmp_path / "copy.mp4", crf="25")
    a, b = subject(copy), subject(source)
    copy.write_bytes(b"not a video")
    with pytest.raises(Unreadable):
        judge_generation(copy, source, [the_copy(a, b)], a.facts, b.facts, lambda: None)
