"""Timelines as editors import them: OpenTimelineIO, a CMX 3600 edit list, and Final Cut 7's XML."""

import json
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from provena_desktop.model.groups.timeline import Cut, Source, Timeline, frame_rate_of

_NOT_TEXT = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def as_otio(timeline: Timeline) -> str:
    def thing(schema: str, **fields: object) -> dict[str, object]:
        return {"OTIO_SCHEMA": schema, **fields}

    def item(schema: str, name: str = "", **fields: object) -> dict[str, object]:
        return thing(schema, name=_plain(name), metadata={}, **{"effects": [], "markers": [], **fields})

    def time(frames: int, rate: Fraction) -> dict[str, object]:
        return thing("RationalTime.1", rate=float(rate), value=float(frames))

    def span(start: dict[str, object], duration: dict[str, object]) -> dict[str, object]:
        return thing("TimeRange.1", start_time=start, duration=duration)

    def gap(frames: int) -> dict[str, object]:
        return item("Gap.1", source_range=span(time(0, timeline.rate), time(frames, timeline.rate)))

    def clip(cut: Cut) -> dict[str, object]:
        source, rate = cut.source, frame_rate_of(cut.source.facts)
        whole = span(time(0, rate), time(round(source.facts.seconds * rate), rate))
        warp = thing("LinearTimeWarp.1", name="", metadata={}, effect_name="LinearTimeWarp", time_scalar=cut.speed)
        url = source.path.as_uri()
        return item(
            "Clip.1",
            source.path.name,
            source_range=span(time(round(cut.source_start * rate), rate), time(cut.frames, timeline.rate)),
            media_reference=thing("ExternalReference.1", name="", metadata={}, available_range=whole, target_url=url),
            effects=[] if cut.speed == 1 else [warp],
        )

    children = [gap(each) if isinstance(each, int) else clip(each) for each in _with_gaps(timeline)]
    track = item("Track.1", "Video", kind="Video", source_range=None, children=children)
    tracks = item("Stack.1", "tracks", source_range=None, children=[track])
    start = time(0, timeline.rate)
    whole = thing("Timeline.1", name=_plain(timeline.name), metadata={}, global_start_time=start, tracks=tracks)
    return json.dumps(whole, indent=2) + "\n"


def as_edl(timeline: Timeline) -> str:
    """The format states no rate, and counts the sources' times at the timeline's. A gap is a jump in the times."""
    base, lines = round(timeline.rate), [f"TITLE: {_plain(timeline.name)}", "FCM: NON-DROP FRAME"]

    def code(frames: int) -> str:
        seconds = frames // base
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frames % base:02}"

    for number, cut in enumerate(timeline.cuts, 1):
        start = _first_frame(cut.source, base) + round(cut.source_start * timeline.rate)
        end = start + round(cut.frames * cut.speed)
        times = " ".join(map(code, (start, end, cut.start, cut.start + cut.frames)))
        lines += ["", f"{number:03}  AX       V     C        {times}"]
        if cut.speed != 1:
            lines.append(f"M2   AX             {float(cut.speed * timeline.rate):05.1f}                {code(start)}")
        lines.append(f"* FROM CLIP NAME: {_plain(cut.source.path.name)}")
        path = str(cut.source.path)
        lines.append(f"* FROM CLIP: {path if _plain(path) == path else cut.source.path.as_uri()}")
    return "\n".join(lines) + "\n"


def as_xmeml(timeline: Timeline) -> str:
    def add(parent: Element, tag: str, **values: object) -> Element:
        element = SubElement(parent, tag)
        for name, value in values.items():
            SubElement(element, name).text = _plain(str(value))
        return element

    def add_rate(parent: Element, rate: Fraction) -> None:
        add(parent, "rate", timebase=round(rate), ntsc=str(rate.denominator > 1).upper())

    root, rate, files = Element("xmeml", version="4"), timeline.rate, dict[Source, str]()
    sequence = add(root, "sequence", name=timeline.name, duration=timeline.frames)
    add_rate(sequence, rate)
    video = add(add(sequence, "media"), "video")
    size = {"width": timeline.facts.width, "height": timeline.facts.height}
    add_rate(add(add(video, "format"), "samplecharacteristics", **size), rate)
    track = add(video, "track")
    for number, cut in enumerate(timeline.cuts, 1):
        # A retimed clip's frames are counted as they play.
        facts, start = cut.source.facts, round(cut.source_start / cut.speed * rate)
        times = {"start": cut.start, "end": cut.start + cut.frames, "in": start, "out": start + cut.frames}
        length = round(facts.seconds / cut.speed * rate)
        item = add(track, "clipitem", name=cut.source.path.name, enabled="TRUE", duration=length, **times)
        item.set("id", f"clipitem-{number}")
        add_rate(item, rate)
        if cut.source in files:
            SubElement(item, "file", id=files[cut.source])
        else:
            own_rate, url = frame_rate_of(facts), cut.source.path.as_uri().replace("file:///", "file://localhost/", 1)
            file = add(item, "file", name=cut.source.path.name, pathurl=url, duration=round(facts.seconds * own_rate))
            file.set("id", files.setdefault(cut.source, f"file-{len(files) + 1}"))
            add_rate(file, own_rate)
            add(add(add(file, "media"), "video"), "samplecharacteristics", width=facts.width, height=facts.height)
        if cut.speed != 1:
            kind = {"effectid": "timeremap", "effectcategory": "motion", "effecttype": "motion", "mediatype": "video"}
            effect = add(add(item, "filter"), "effect", name="Time Remap", **kind)
            add(effect, "parameter", parameterid="speed", name="speed", value=f"{100 * cut.speed:g}")
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n{ElementTree.tostring(root, "unicode")}\n'


WRITERS: dict[str, Callable[[Timeline], str]] = {".otio": as_otio, ".edl": as_edl, ".xml": as_xmeml}
SUFFIXES = tuple(WRITERS)


def _with_gaps(timeline: Timeline) -> Iterator[Cut | int]:
    """A gap is its number of frames."""
    done = 0
    for cut in timeline.cuts:
        yield from filter(None, (cut.start - done, cut))
        done = cut.start + cut.frames
    if done < timeline.frames:
        yield timeline.frames - done


def _first_frame(source: Source, base: int) -> int:
    """Editors find an edit list's frames by the timecode that a source carries."""
    if not (stated := re.fullmatch(r"(\d\d):(\d\d):(\d\d)[:;.](\d{2,3})", source.timecode)):
        return 0
    hours, minutes, seconds, frames = map(int, stated.groups())
    return (3600 * hours + 60 * minutes + seconds) * base + frames * base // round(frame_rate_of(source.facts))


def _plain(text: str) -> str:
    """A name cannot break a line, or the XML."""
    return _NOT_TEXT.sub("_", text)
