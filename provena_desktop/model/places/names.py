"""What a path alone shows of a file's place: a bin, a snapshot, a cache, a bundle, a card's structure, a proxy."""

import re
import unicodedata
from functools import lru_cache

from provena_desktop.model.messages import Message
from provena_desktop.model.places.surroundings import Fleeting, FleetingPlace, Surroundings


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.DOTALL)


# A folder is what the last of its words says, once these are set aside: "Dropbox trash (old)" is a bin, and
# "Trash pickup 2019" is not.
_FILLER = _pattern(r"\d+[pk]?|bins?|can|box|folder|dir|files?|items?|data|media|clips?|videos?|old|my|the|network|copy")
_WORD = re.compile(r"[^\W_]+")
_SYSTEM_MARKS = (".", "$", "#", "@", "~")
_BIN = _pattern(
    r"(trash(es)?|recycler?)(bin|can|box)?\d*|recentlydeleted|networktrashfolder|papeleradereciclaje"
    r"|papierkorb|corbeille|cestino|papelera|reciclaje|lixeira|reciclagem|prullen(bak|mand)|kosz|koš|roskakori"
    r"|papperskorg(en)?|papirkurv(en)?|lomtár|корзина|кошик|[ごゴ][みミ]箱|回收站|資源回收筒|垃圾桶|废纸篓|휴지통"
)
_BIN_WITHIN = _pattern(r"trash|recycle|deleted")
# People give these names to footage that they mean to keep, too.
_PERHAPS_BIN = _pattern(
    r"(to|tobe|for|pending)?delet(e|ed|ion)(me|later)?|junk|rubbish|wastebasket|recycled|trashed.*"
    r"|.*(trash|recycl(e|ing))(bin.*)?\d*"
)
_STARTS_LIKE_A_BIN = _pattern(r"(trash|recycle)[-_.]\S*")
_CACHE = _pattern(r"(?!geo)\w*cache[sd]?(clip|files|data)?\d*|thumbnails|transcodes")
_TEMPORARY = _pattern(r"te?mp(dir|files)?\d*|temporary(items)?|scratch|incomplete")
_SNAPSHOT = _pattern(r"(recently|local|zfs|btrfs|previous|file)?(snapshots?|versions|versioning|revisions)")
_PROXY = _pattern(r"(edit)?prox(y|ies)(media|files)?")

# Programs' own names for their folders, where no general sign gives them away.
_KNOWN_FOLDERS = {
    Fleeting.BIN: _pattern(r"provena-quarantine.*|lost\+found|found\.\d{3}|files_trashbin"),
    Fleeting.CACHE: _pattern(
        r"@eadir|(render(ed)?|preview|analysis)[ _]?files|.* (video|audio) previews|.*\.prv|optimi[sz]ed ?media"
        r"|transcoded media|encoded-video|plex versions|temporary internet files"
    ),
    Fleeting.SNAPSHOT: _pattern(
        r"\.(stversions|zfs|sync|timemachine|history)|files_versions|file ?history|timeshift(-btrfs)?|@gmt-.*"
        r"|.*\.(backupdb|localsnapshots)|[\d-]{17}\.(backup|previous|inprogress)|harddiskvolumeshadowcopy\d+"
        r"|(hourly|daily|weekly|monthly|yearly)\.\d+|(zfs-auto-snap|autosnap)_.*|system volume information"
        r"|old[ _]versions|.*auto-save"
    ),
    Fleeting.CARD: _pattern(r"(mtp|gphoto2|afc):host=.*"),
    Fleeting.HIDDEN: _pattern(r"\.(?!\.?$).*|appdata|application support"),
}
_BUNDLE = _pattern(
    r".+\.(\w*(library|bundle|project|proj|package|plugin)|app|appex|framework|pkg|saver|screenflow|screenstudio|camrec"
    r"|band|logicx|key|pages|numbers|rtfd|theater|dvdmedia|dra|lrdata|fcpxmld|fcpcache|pvt|itlp|ite|movpkg|backupdb"
    r"|cocatalog|lrcat-data|xcassets|iconset)|(iphoto|photo booth) library|(drawable|mipmap)(-\w+)*"
    r"|\.(git|svn|hg)|node_modules|site-packages|steamapps|streamingassets|program files( \(x86\))?"
    r"|(avid|omfi) mediafiles"
)
# The folder that holds a disc's or a card's index, or its streams, and then the way from there to a stream.
_STRUCTURE = _pattern(
    r"/(?P<top>bdmv|bdav|avchd(?=/)|video_ts|hvdvd_ts|dvd_rtav|mpegav|m4root|xdroot|bpav|proav|sd_video|pana_grp|[^/]+\.rd[cm])"
    r"(/(stream|clip|sub|thmbnl|clpr|takr|take|edit|prg\w{3}|\d{3}\w{5})(/[^/]+)?)?$"
    r"|/(?P<card>contents)/(video|proxy|avclip|clips\d{3})(/[^/]+)?$"
)
_PROXY_FOLDER = _pattern(r"/(m4root|xdroot|proav)/sub$|/(optimi[sz]ed ?media|transcoded media)(/|$)")
_PROXY_FILE = _pattern(r"_proxy|[-. (]proxy[-_ \d)]*\.\w+$|\.lr[vf]$|^(pro_)?lrv_\d|[a-z]\d{4}s0\d\.(mp4|mxf)$")
_SYSTEM_FOLDERS = {"/var/folders": Fleeting.TEMPORARY, "/private/var/folders": Fleeting.TEMPORARY}
_FILE_NAMES = {
    Fleeting.BIN: _pattern(r"\.trashed-.*"),
    Fleeting.SNAPSHOT: _pattern(r".*(~\d{8}-\d{6}| \(\d{4}(_\d\d){2} \d\d(_\d\d){2} utc\))\.\w+"),
    Fleeting.TEMPORARY: _pattern(r"~.*|.*\.(te?mp|part|partial|crdownload)(\.\w+)?"),
    Fleeting.HIDDEN: _pattern(r"\..*"),
}
_ANY_FILE_NAME = _pattern("|".join(each.pattern for each in _FILE_NAMES.values()))


def surroundings_by_name(name: str) -> Surroundings:
    """What the path shows, with either separator and in any letter case. It knows of no companions or playlists."""
    path = name.replace("\\", "/")
    folder, _, file = path.rpartition("/")
    found = _of_folder(folder)
    if _PROXY_FILE.search(file):
        found = found._replace(is_proxy=True)
    if kind := kind_of_file(file):
        found = found.within(FleetingPlace(kind, path))
    return found


def is_named_as_whole(name: str) -> bool:
    """Whether a folder of this name is a bundle, or the top of a disc's or a card's structure."""
    structure = _STRUCTURE.fullmatch(f"/{name}")
    return bool(_signs_of(name)[1] or structure or name.lower() == "avchd")


def kind_of_file(name: str) -> Fleeting | None:
    """How fleeting a file of this name is, wherever it lies."""
    if not _ANY_FILE_NAME.fullmatch(name):
        return None
    return next(kind for kind, pattern in _FILE_NAMES.items() if pattern.fullmatch(name))


def kind_of_folder(name: str) -> Fleeting | None:
    """How fleeting a folder of this name is, wherever it lies."""
    kind, is_bundle, _ = _signs_of(name)
    return kind or (Fleeting.BUNDLE if is_bundle else None)


def part_of(name: str) -> str:
    """Why a file in this bundle or structure is needed."""
    return Message("it is part of {0}", name)


@lru_cache(maxsize=1 << 15)
def _of_folder(folder: str) -> Surroundings:
    """Adds the signs that hold for a folder's own files to those that hold for everything below it."""
    found = Surroundings()
    names = folder.split("/")
    for depth, name in enumerate(names, 1):
        kind, is_bundle, is_proxy = _signs_of(name)
        if kind or is_bundle:
            found = found.within(FleetingPlace(kind or Fleeting.BUNDLE, "/".join(names[:depth])))
        if is_bundle and not found.needed_by:
            found = found._replace(needed_by=part_of(name))
        if is_proxy:
            found = found._replace(is_proxy=True)
    for system, kind in _SYSTEM_FOLDERS.items():
        if folder.startswith(system + "/"):
            found = found.within(FleetingPlace(kind, system))
    if not found.needed_by and (structure := _STRUCTURE.search("/" + folder)):
        found = found._replace(needed_by=part_of(structure["top"] or structure["card"]))
    if _PROXY_FOLDER.search("/" + folder) or any(map(_PROXY.fullmatch, _telling_words(names[-1])[-1:])):
        found = found._replace(is_proxy=True)
    return found


@lru_cache(maxsize=1 << 15)
def _signs_of(name: str) -> tuple[Fleeting | None, bool, bool]:
    """How fleeting a folder of this name is, whether it is a bundle, and whether it is for proxies."""
    words = _telling_words(name := unicodedata.normalize("NFC", name))  # macOS may store accents apart
    return _kind_of(name, words), bool(_BUNDLE.fullmatch(name)), bool(_PROXY.fullmatch("".join(words)))


def _telling_words(name: str) -> list[str]:
    """Without the fillers, and without what follows "from"."""
    words = _WORD.findall(name.lower())
    return [word for word in words[: words.index("from") if "from" in words else None] if not _FILLER.fullmatch(word)]


def _kind_of(name: str, words: list[str]) -> Fleeting | None:
    whole, last = "".join(words), "".join(words[-1:])
    unabridged = "".join(_WORD.findall(name))
    is_marked = name.startswith(_SYSTEM_MARKS)
    if _BIN.fullmatch(unabridged) or (is_marked and _BIN_WITHIN.search(name)):
        return Fleeting.BIN
    known = next((kind for kind, pattern in _KNOWN_FOLDERS.items() if pattern.fullmatch(name)), None)
    if known not in (None, Fleeting.HIDDEN):
        return known
    if (
        _BIN.fullmatch(last)
        or _STARTS_LIKE_A_BIN.fullmatch(name)
        or any(map(_PERHAPS_BIN.fullmatch, (whole, unabridged)))
    ):
        return Fleeting.PERHAPS_BIN
    if _CACHE.fullmatch(last) or (is_marked and "cache" in whole):
        return Fleeting.CACHE
    if _TEMPORARY.fullmatch(last):
        return Fleeting.TEMPORARY
    if _SNAPSHOT.fullmatch(whole) or (is_marked and ("snap" in whole or "version" in whole)):
        return Fleeting.SNAPSHOT
    return known
