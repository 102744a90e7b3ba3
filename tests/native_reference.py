"""What native/provena.h promises, in plain NumPy, and seeded rows to try it on."""

import numpy as np

from provena_desktop.index.native import Rows

ONES = 2**64 - 1
FLIPS = np.array([[0, 0, 0, 0], [ONES, 0, ONES, 0], [ONES, ONES, 0, 0], [0, ONES, ONES, 0]], np.uint64)


def make_rows(seed, count, pictures=6, videos=5, noise=0.05):
    """Noisy, flipped copies of a few hashes, so that distances fall on both sides of every limit."""
    random = np.random.default_rng(seed)
    hashes = np.random.default_rng(0).integers(0, 2**64, (pictures, 4), np.uint64)[random.integers(0, pictures, count)]
    changed = random.random((count, 256)) < random.uniform(0, 2 * noise, (count, 1))
    hashes ^= np.packbits(changed, axis=1).view(np.uint64) ^ FLIPS[random.choice([0, 0, 0, 1, 2, 3], count)]
    owners = np.sort(random.integers(0, videos, count)).astype(np.uint32)
    # Rows come in twos with one time, as the views of a sample do.
    times = (np.arange(count) - np.searchsorted(owners, owners)) // 2 * 0.25
    return Rows(np.ascontiguousarray(hashes.T), times.astype(np.float32), owners)


def screen(words, queries, limit):
    query, word = np.nonzero(np.bitwise_count(words ^ queries[:, None]) <= limit)
    return 64 * query + word


def move_bits(hashes, moves):
    return np.bitwise_or.reduce(moves[np.arange(32), hashes], axis=1).T


def distances(planes, query, flips):
    each = np.bitwise_count(planes[None] ^ (query ^ FLIPS[:flips])[:, :, None]).sum(axis=1, dtype=int)
    return each.min(axis=0) * 4 + each.argmin(axis=0)


def buckets(rows, key):
    bits = (rows.planes[key // 4] >> np.uint64(key % 4 * 16)).astype(np.uint16)
    return np.minimum(bits, ~bits)


def radius_at(time, radius):
    return radius if time < 64 else radius // 2


def join(queries, targets, key, radius, crowd):
    """The slices, by query and target."""
    found = {}
    target_buckets = buckets(targets, key)
    for row, bucket in enumerate(buckets(queries, key)):
        query, owner, time = queries.planes[:, row], int(queries.owners[row]), float(queries.times[row])
        agrees = (target_buckets == bucket) & (targets.owners < owner)
        agrees &= np.bitwise_count(targets.planes[3] ^ query[3]) <= (12 if key >= 12 else 18)
        agrees &= distances(targets.planes, query, 4) // 4 <= radius_at(time, radius)
        for target in np.unique(targets.owners[agrees])[:crowd].tolist():
            found[owner, target] = found.get((owner, target), 0) | 1 << int(time) % 64
    return found


def sweep(queries, targets, radius):
    return {
        (int(owner), int(target))
        for row, owner in enumerate(queries.owners)
        for reach in [radius_at(queries.times[row], radius)]
        for target in targets.owners[distances(targets.planes, queries.planes[:, row], 4) // 4 <= reach]
        if target < owner
    }


def vote(a, voters, b, radius, flips, lowest, step, slack, cells):
    """Each cell's votes, and its closest pair as distance, flip, row of a and row of b."""
    moments, closest = [set() for _ in range(cells)], {}
    for row in voters:
        for other, code in enumerate(distances(b.planes, a.planes[:, row], flips).tolist()):
            cell = int(np.floor((float(b.times[other]) - float(a.times[row]) - lowest) / step + 0.5))
            if code // 4 <= radius and 0 <= cell < cells:
                if cell not in closest or code // 4 < closest[cell][0]:
                    closest[cell] = code // 4, code % 4, row, other
                for near in moments[max(cell - slack, 0) : cell + slack + 1]:
                    near.add(float(a.times[row]))
    return [len(times) for times in moments], closest


def nearest(a, b, shift, reach, most):
    """For each row of `a`, the row of `b` and their distance."""
    found = []
    for row, time in enumerate(a.times + shift):
        apart = distances(b.planes, a.planes[:, row], 1) // 4
        near = np.flatnonzero(np.abs(b.times - time) < reach)[:most]
        best = min(near, key=lambda other: apart[other] + abs(b.times[other] - time) / 2, default=None)
        found.append((0, 2**16 - 1) if best is None else (best, apart[best]))
    return found


def thin(rows, views, radius, gap):
    kept, last_kept = [], {}
    for row, (owner, view, time) in enumerate(zip(rows.owners, views, rows.times, strict=True)):
        last = last_kept.get((owner, view))
        is_repeat = (
            last is not None
            and time >= gap
            and time - rows.times[last] < gap
            and np.bitwise_count(rows.planes[:, row] ^ rows.planes[:, last]).sum() <= radius
        )
        kept.append(not is_repeat)
        if not is_repeat:
            last_kept[owner, view] = row
    return kept
