"""Each vector's nearest others, through USearch."""

from collections.abc import Callable, Sequence

import numpy as np

from provena_desktop.model.advice.related import LEAST_SIMILARITY, Neighbour

# The most neighbours that are found for each vector. Higher values miss fewer related shots, and are slower.
_MOST_NEIGHBOURS = 100
# Vectors that are added or searched for in one call. Higher values report progress less often.
_AT_ONCE = 2000


def find_neighbours(vectors: Sequence[bytes], on_progress: Callable[[float], None]) -> list[list[Neighbour]]:
    from usearch.index import Index

    if len(vectors) < 2:
        return [[] for _ in vectors]
    matrix = np.frombuffer(b"".join(vectors), "<f2").reshape(len(vectors), -1)
    index = Index(ndim=matrix.shape[1], metric="cos", dtype="f16", expansion_search=2 * _MOST_NEIGHBOURS)
    blocks = np.array_split(np.arange(len(matrix)), -(-len(matrix) // _AT_ONCE))
    for block in blocks:
        on_progress(block[0] / len(matrix) / 2)
        index.add(block, matrix[block], threads=1)  # with several, the graph would differ from run to run
    neighbours = []
    for block in blocks:
        on_progress(0.5 + block[0] / len(matrix) / 2)
        found = index.search(matrix[block], _MOST_NEIGHBOURS)
        for keys, distances, count in zip(found.keys.tolist(), found.distances.tolist(), found.counts, strict=True):
            near = (
                Neighbour(key, round(1 - distance, 3)) for key, distance in zip(keys[:count], distances, strict=False)
            )
            neighbours.append([each for each in near if each.similarity >= LEAST_SIMILARITY])
    return neighbours
