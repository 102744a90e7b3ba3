"""All that the rules may ask about a drop: what the library lists, and the evidence that has been gathered."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from provena_desktop.model.files import File
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Match
from provena_desktop.model.parts import Part, Parts
from provena_desktop.model.places.surroundings import Surroundings
from provena_desktop.model.proof import Proof
from provena_desktop.model.rules.ranking import Ranking


class Pending(Exception):
    """A rule needs evidence that has not been gathered. Its dossier has noted what."""


class Pair(NamedTuple):
    """A file that might be dropped, and one that might stay for it."""

    dropped: File
    kept: File
    matches: Sequence[Match]
    """Seen from `dropped`."""


class Sources(Protocol):
    """Where evidence comes from. Each method gives None for what is not gathered, and may raise `Refusal`."""

    def parts(self, file: File) -> Parts | None:
        """The complete list."""

    def proof(self, pair: Pair) -> Proof | None: ...

    def around(self, file: File) -> Surroundings: ...

    def sidecar_tags(self, file: File) -> Sequence[Part]: ...


class Dossier:
    """The rules read no file. They ask this, and whoever runs them gathers what it lacked, and runs them again."""

    def __init__(self, inventory: Inventory, ranking: Ranking, sources: Sources) -> None:
        self.inventory, self.ranking, self.sources = inventory, ranking, sources
        self.wanted_parts: dict[int | None, File] = {}
        self.wanted_proofs: dict[tuple[int | None, int | None], Pair] = {}

    def evidence(self, pairs: Sequence[Pair]) -> tuple[Parts, list[Parts], list[Proof]]:
        """For pairs with one dropped file: its parts, the parts of each kept file, and each proof."""
        files = [pairs[0].dropped, *(pair.kept for pair in pairs)]
        parts, proofs = list(map(self.sources.parts, files)), list(map(self.sources.proof, pairs))
        if None in parts or None in proofs:
            self.wanted_parts |= {file.content: file for file, each in zip(files, parts, strict=True) if each is None}
            unproven = (pair for pair, proof in zip(pairs, proofs, strict=True) if proof is None)
            self.wanted_proofs |= {(pair.dropped.content, pair.kept.content): pair for pair in unproven}
            raise Pending
        own, *kept = filter(None, parts)
        return own, kept, list(filter(None, proofs))
