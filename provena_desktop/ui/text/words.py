"""The model's values in the user's language."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from provena_desktop.jobs.job import Progress
from provena_desktop.jobs.job import Stage as Work
from provena_desktop.library.scan.drift import Drift, Measure
from provena_desktop.model.advice.opinions import Answer, Opinion
from provena_desktop.model.advice.sample import Precision
from provena_desktop.model.evidence import Explanation, Stage
from provena_desktop.model.files import File, Status
from provena_desktop.model.groups import Tier
from provena_desktop.model.match import Change, Kind, Match, Rule, without_insets
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.projects import Project
from provena_desktop.model.rules.keeper_rules import KeeperRule
from provena_desktop.ui.text import figures

translate = QCoreApplication.translate


def said(message: object) -> str:
    """A message of the core, or an error that has one, as one line. Any other text stays as it is."""
    text = text_of(message)
    if not isinstance(text, Message):
        return figures.plain(text)
    template = translate("messages", text.code)
    return template.format(*map(said, text.arguments)) if text.arguments else figures.plain(template)


def tier(value: Tier) -> str:
    return {
        Tier.EXACT: translate("words", "Exact"),
        Tier.COPIES: translate("words", "Copies"),
        Tier.OVERLAPS: translate("words", "Overlaps"),
        Tier.SIMILAR: translate("words", "Similar"),
        Tier.SOUND: translate("words", "Sound"),
    }[value]


def tier_meaning(value: Tier) -> str:
    return {
        Tier.EXACT: translate("words", "Files that are the same, byte for byte."),
        Tier.COPIES: translate("words", "The same video, photo or recording, re-encoded, cut or edited."),
        Tier.OVERLAPS: translate("words", "Files that share only a part, such as an intro."),
        Tier.SIMILAR: translate("words", "They look or sound alike, but may be different moments. Check them."),
        Tier.SOUND: translate("words", "Files that hold the same sound, and are not copies. None is suggested."),
    }[value]


def medium(name: str) -> str:
    return {
        "video": translate("words", "Videos"),
        "photo": translate("words", "Photos"),
        "audio": translate("words", "Recordings"),
    }[name]


def counted_media(counts: Mapping[str, int]) -> str:
    """`1 video, 20 photos`."""
    texts = {
        "video": (translate("words", "1 video"), translate("words", "{0} videos")),
        "photo": (translate("words", "1 photo"), translate("words", "{0} photos")),
        "audio": (translate("words", "1 recording"), translate("words", "{0} recordings")),
    }
    return ", ".join(texts[name][count != 1].format(figures.number(count)) for name, count in counts.items())


def kind(value: Kind) -> str:
    return {
        Kind.EXACT: translate("words", "Exact copy"),
        Kind.COPY: translate("words", "The same content in another file"),
        Kind.SIMILAR: translate("words", "Similar"),
        Kind.SOUND: translate("words", "The same sound"),
    }[value]


def answer(value: Answer) -> str:
    return {
        Answer.SAME_RECORDING: translate("words", "same recording"),
        Answer.SAME_SCENE: translate("words", "same scene"),
        Answer.DIFFERENT: translate("words", "different"),
    }[value]


def advice(value: Opinion) -> str:
    return translate("words", "{0} advises: {1}").format(figures.plain(value.model), answer(value.answer))


def precision(value: Precision) -> str:
    text = translate("words", "You confirmed {0} of {1} random matches: a precision of {2} (95% interval: {3} to {4}).")
    return text.format(value.confirmed, value.checked, *map(figures.percent, (value.share, *value.interval)))


def change(value: Change) -> str:
    return {
        Change.TRIMMED: translate("words", "Trimmed"),
        Change.RESIZED: translate("words", "Resized"),
        Change.RE_ENCODED: translate("words", "Re-encoded"),
        Change.MIRRORED: translate("words", "Mirrored"),
        Change.ROTATED: translate("words", "Rotated"),
        Change.BARS: translate("words", "Bars"),
        Change.CROPPED: translate("words", "Cropped"),
        Change.RECOLOURED: translate("words", "Recoloured"),
        Change.OVERLAY: translate("words", "Overlay"),
        Change.SPEED: translate("words", "Speed"),
        Change.FRAME_RATE: translate("words", "Frame rate"),
        Change.STRAIGHTENED: translate("words", "Straightened"),
        Change.RETOUCHED: translate("words", "Retouched"),
        Change.INSET: translate("words", "Inset"),
        Change.LEVEL: translate("words", "Level"),
        Change.TONE: translate("words", "Tone"),
        Change.TEMPO: translate("words", "Tempo"),
    }[value]


def rule(value: Rule) -> str:
    return {
        Rule.SAME_BYTES: translate("words", "same bytes"),
        Rule.MOTION_AGREES: translate("words", "motion agrees"),
        Rule.SAME_PICTURES: translate("words", "same pictures throughout"),
        Rule.MOTION_DIFFERS: translate("words", "motion differs: probably another moment"),
        Rule.BORDERLINE: translate("words", "motion agrees only weakly: have a look"),
        Rule.NOTHING_MOVES: translate("words", "too little moves to be sure"),
        Rule.FRAMES_AGREE: translate("words", "motion agrees frame by frame"),
        Rule.STILL_SAME_SOUND: translate("words", "same still picture and same sound"),
        Rule.SAME_STREAMS: translate("words", "same streams, byte for byte"),
        Rule.FRAMES_DIFFER: translate("words", "frames differ: another moment or slide"),
        Rule.UNPROVEN: translate("words", "neither frames nor sound show a copy: have a look"),
        Rule.HASHES_ONLY: translate("words", "rests on hashes alone"),
        Rule.SAME_EXPOSURE: translate("words", "they agree down to their fine detail"),
        Rule.CAPTURE_DIFFERS: translate("words", "the camera noted another time or exposure for each"),
        Rule.DETAIL_DIFFERS: translate("words", "their fine detail differs: probably another shot"),
        Rule.LIGHT_DIFFERS: translate("words", "each shows what is too dark or bright in the other: a bracket"),
        Rule.FRAME_OF: translate("words", "the picture is a frame of the video"),
        Rule.SAME_SOUND: translate("words", "the sound agrees from moment to moment"),
        Rule.SOUND_DIFFERS: translate("words", "their detail differs: probably another take or mix"),
        Rule.SAME_MOMENT: translate("words", "both heard the same moment"),
        Rule.SHARED_SOUND: translate("words", "only sound is shared"),
    }[value]


def inset(matches: Iterable[Match]) -> str:
    """Of matches from A to B that are all insets, which is the host. A share of seconds would make it seem a copy."""
    if not (matches := list(matches)) or without_insets(matches):
        return ""
    text = translate("words", "{0} shows {1} in a part of its picture")
    if Change.INSET in matches[0].a.edits:
        return text.format("A", "B")
    return text.format("B", "A") if Change.INSET in matches[0].b.edits else ""


def verdict(explanation: Explanation) -> str:
    if (fired := explanation.rule) is not None:
        return {
            Kind.EXACT: translate("words", "Exact: {0}"),
            Kind.COPY: translate("words", "A copy: {0}"),
            Kind.SIMILAR: translate("words", "Similar: {0}"),
            Kind.SOUND: translate("words", "Sound: {0}"),
        }[fired.kind].format(rule(fired))
    if explanation.is_sound:
        return {
            Stage.SAMPLES: translate("words", "No match: one is silent, or one steady tone"),
            Stage.HASHES: translate("words", "No match: no sound of one is like any sound of the other"),
            Stage.PICTURES: translate("words", "No match: the sounds differ when they are laid over each other"),
            Stage.VOTES: translate("words", "No match: some of the sound agrees, but too little in a row"),
            Stage.STILLNESS: translate("words", "No match: they share only a plain signal, such as a test tone"),
        }[explanation.stage]
    return {
        Stage.SAMPLES: translate("words", "No match: a video's pictures are black, blank or too plain to compare"),
        Stage.HASHES: translate("words", "No match: no picture of one is close to any picture of the other"),
        Stage.PICTURES: translate("words", "No match: the pictures differ when they are laid over each other"),
        Stage.VOTES: translate("words", "No match: some pictures agree, but too few in a row"),
        Stage.STILLNESS: translate("words", "No match: they share only a still picture, such as a title card"),
    }[explanation.stage]


def keeper_rule(value: KeeperRule) -> str:
    return said(value.label)


def status(value: Status) -> str:
    return {
        Status.OK: translate("words", "Scanned"),
        Status.PENDING: translate("words", "Waiting"),
        Status.FAILED: translate("words", "Failed"),
        Status.OFFLINE: translate("words", "Offline"),
        Status.IMPORTED: translate("words", "Imported"),
    }[value]


def progress(value: Progress | None) -> str:
    if value is None:
        return translate("words", "Starting…")
    stage = {
        Work.WAITING: translate("words", "Waiting for another process"),
        Work.LISTING: translate("words", "Listing files"),
        Work.HASHING: translate("words", "Comparing bytes"),
        Work.GLIMPSING: translate("words", "Taking a quick look"),
        Work.READING: translate("words", "Fingerprinting"),
        Work.LISTENING: translate("words", "Listening to videos"),
        Work.IMPORTING: translate("words", "Importing"),
        Work.EXPORTING: translate("words", "Exporting"),
        Work.INDEXING: translate("words", "Indexing"),
        Work.COMPARING: translate("words", "Comparing"),
        Work.CHECKING: translate("words", "Checking"),
        Work.MOVING: translate("words", "Moving"),
        Work.COPYING: translate("words", "Copying"),
        Work.DOWNLOADING: translate("words", "Downloading"),
        Work.EMBEDDING: translate("words", "Looking at each shot"),
        Work.ASKING: translate("words", "Asking"),
    }[value.stage]
    counted = translate("words", "{0} {1} of {2}").format(stage, *map(figures.number, (value.done, value.total)))
    left = translate("words", "{0} left").format(figures.duration(math.ceil(value.seconds_left or 0)))
    sizes = translate("words", "{0} of {1}").format(*map(figures.size, (round(value.share * value.size), value.size)))
    counted = figures.joined(counted, sizes if value.size else "")
    return figures.joined(counted if value.total else f"{stage}…", left if value.seconds_left else "")


def used_by(projects: Sequence[Path]) -> str:
    first = figures.plain(projects[0].name)
    if len(projects) == 1:
        return translate("words", "Used by {0}").format(first)
    return translate("words", "Used by {0} and {1} more").format(first, figures.number(len(projects) - 1))


def unread_project(project: Project) -> str:
    text = translate("words", "The project {0} could not be read, so it may use other files: {1}.")
    return text.format(figures.plain(project.path.name), said(project.problem))


def unread_projects(projects: Sequence[Project]) -> str:
    more = translate("words", "The Library page lists {0} more.").format(figures.number(len(projects) - 1))
    return " ".join([*map(unread_project, projects[:1]), *([more] if len(projects) > 1 else [])])


def preset(name: str) -> str:
    return {
        "strict": translate("words", "Strict"),
        "normal": translate("words", "Normal"),
        "loose": translate("words", "Loose"),
    }[name]


def drift(value: Drift) -> str:
    text = {
        Measure.DISTANCE: translate("words", "The newest files' matches lie {0} bits apart, against {1} before."),
        Measure.DISMISSALS: translate("words", "You dismissed {0} of the newest duplicates, against {1} before."),
        Measure.DUPLICATE_SHARE: translate("words", "{0} of the newest files are duplicates, against {1} before."),
    }[value.measure]
    is_share = value.measure is not Measure.DISTANCE
    return text.format(*(figures.percent(each) if is_share else round(each) for each in (value.newest, value.earlier)))


def name(file: File) -> str:
    return figures.plain(file.path.name)
