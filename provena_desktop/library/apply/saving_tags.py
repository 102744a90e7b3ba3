"""Writing the tags that a dropped file alone has to a new sidecar beside its keeper, so that they are not lost."""

from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path

from provena_desktop.catalog import evidence
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal
from provena_desktop.model.parts import Part
from provena_desktop.model.rules.loss_kinds import TAG
from provena_desktop.model.rules.plan import Drop, Hold
from provena_desktop.model.xmp import can_write, write_xmp
from provena_desktop.system.flushing import flush_file, flush_folder
from provena_desktop.system.status import is_there


def tags_to_save(library: Library, drop: Drop) -> list[Part]:
    """The tags that hold a drop, if nothing else does and a sidecar beside its keeper could take them all."""
    only_tags = drop.hold is Hold.LOSS and all(loss.what is TAG for loss in drop.losses)
    if not only_tags or drop.sha256 or not drop.kept or drop.kept[0][0].protected:
        return []
    with library.database.read() as transaction:
        listed = evidence.load_parts(transaction, drop.file.content or 0)
    lost = {loss.key for loss in drop.losses}
    tags = [part for part in (listed.parts if listed else ()) if part.identity in lost and can_write(part)]
    return tags if {tag.identity for tag in tags} == lost else []


def save_tags(library: Library, drops: Iterable[Drop]) -> list[Path]:
    """Returns the new sidecars. No file that exists is changed."""
    written = []
    for drop in drops:
        if tags := tags_to_save(library, drop):
            keeper = drop.kept[0][0].path
            names = chain([f"{keeper.name}.xmp"], (f"{keeper.name}.{number}.xmp" for number in count(2)))
            sidecar = next(path for name in names if not is_there(path := keeper.with_name(name)))
            try:
                with sidecar.open("xb") as file:
                    file.write(write_xmp(tags))
                    flush_file(file)
                flush_folder(sidecar.parent)
            except OSError as error:
                raise Refusal("{0} cannot be written: {1}.", sidecar, error.strerror) from error
            written.append(sidecar)
    return written
