"""A renewed review, the head of the list and a paged report must equal what loading everything gives."""

import random

import pytest

from provena_desktop.catalog import contents, files, folders, marks, matches, schema
from provena_desktop.catalog.grouping import changes
from provena_desktop.jobs.job import Job
from provena_desktop.library import pages
from provena_desktop.library.library import Library
from provena_desktop.library.reports import reporting
from provena_desktop.library.reports.report_tables import REPORT_TABLES
from provena_desktop.library.review import renewing
from provena_desktop.library.review.renewing import Reviewer
from provena_desktop.model.files import Decision, Mark
from provena_desktop.model.inventory import pair_of
from provena_desktop.model.match import Change, Difference, Match, Rule, Side
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES
from provena_desktop.model.spans import Span

CONTENTS = 40


class Meddler:
    """Makes random changes through a connection of its own, as another process would."""

    def __init__(self, top, seed):
        self.chance, self.top, self.library = random.Random(seed), top, Library(top / "library.sqlite")
        # With no identical files, or no copies either, a later tier comes first.
        self.has_identical, self.rules = seed % 3 == 0, [Rule.BORDERLINE] + [Rule.MOTION_AGREES] * (seed % 3 < 2) * 3
        self.ids = range(1, CONTENTS + 1)
        with self.library.database.write() as transaction:
            for name in "ab":
                (top / name / "inside").mkdir(parents=True)
                folders.add(transaction, top / name)
            for content in self.ids:
                transaction.execute(schema.contents.insert().values(id=content, sha256=str(content)))
                self.decode(transaction, content)
                files.add(transaction, [self._place(content)], content)
            for _ in range(CONTENTS // 2):
                self.match(transaction)

    def change(self):
        usual = self.add, self.move, self.remove, self.read, self.decode, self.match, self.unmatch, self.dismiss
        work = self.chance.choice([*usual, self.mark, self.mark, self.rot, self.differ] * 2 + [self.change_folder])
        with self.library.database.write() as transaction:
            work(transaction)
        if self.chance.random() < 0.04:
            order = self.chance.sample(KEEPER_RULES, 3)
            self.library.change_settings(keeper_order=order, coverage=self.chance.choice([0.5, 0.8]))

    def add(self, transaction):
        """Names and inodes recur, so it may replace a file, or be a hard link."""
        content = self.chance.choice([None, self._content()]) if self.has_identical else None
        files.add(transaction, [self._place(content)], content)

    def move(self, transaction):
        file = self._file(transaction)
        files.update(transaction, [(file.id, *self._place(file.content or file.rotted_from))])

    def remove(self, transaction):
        files.remove(transaction, [self._file(transaction).id])

    def read(self, transaction):
        if not (file := self._file(transaction)).stamp.identity:
            files.set_content(transaction, file.id, self._content() if self.has_identical else None)

    def rot(self, transaction):
        files.note_rotted(transaction, self._file(transaction).id)

    def decode(self, transaction, content=None):
        facts = {"seconds": self.chance.choice([8.0, 8.0, 12.0]), "audible": self.chance.random() < 0.5}
        row = {"facts": facts, "seconds": facts["seconds"], "method": 1}
        transaction.execute(schema.contents.update().filter_by(id=content or self._content()), row)

    def match(self, transaction):
        span, pair = Span(0.0, self.chance.choice([3.0, 8.0, 8.0])), self.chance.sample(self.ids, 2)
        sides = (Side(each, span, frozenset(self.chance.sample(list(Change), 1))) for each in pair)
        changed = frozenset(self.chance.sample(list(Change), 2))
        matches.add(transaction, [Match(*sides, self.chance.choice(self.rules), changes=changed)])

    def unmatch(self, transaction):
        contents.unmatch(transaction, [self._content()])

    def dismiss(self, transaction):
        matched = [pair_of(match.a.content, match.b.content) for match in matches.load_all(transaction)]
        pair = self.chance.choice([(self._content(),) * 2, *matched, *matches.load_dismissals(transaction) * 5])
        matches.set_dismissed(transaction, [pair], pair not in matches.load_dismissals(transaction))

    def differ(self, transaction):
        matches.store_differences(transaction, self._content(), self._content(), [Difference(Span(0.0, 1.0))])

    def mark(self, transaction):
        file = self.chance.choice(list(files.sightings(transaction).values()))[0]
        marks.store(transaction, {file: self.chance.choice([None, Mark(Decision.KEEP), Mark(Decision.DROP)])})

    def change_folder(self, transaction):
        folder = self.chance.choice(folders.load(transaction))
        if option := self.chance.choice([{"protected": not folder.protected}, {"minimum_seconds": 10.0}, None]):
            folders.save(transaction, folder._replace(**{"minimum_seconds": 0.0} | option))
        elif folder.path.exists():
            folder.path.rename(f"{folder.path} unplugged")
        else:
            folder.path.with_name(f"{folder.path.name} unplugged").rename(folder.path)

    def _content(self):
        return self.chance.choice(self.ids)

    def _file(self, transaction):
        return self.chance.choice(files.load_all(transaction, ()))

    def _place(self, content):
        folder = self.chance.randrange(2)
        path = self.top / "ab"[folder] / self.chance.choice(["", "inside"]) / f"{self.chance.randrange(60)}.mp4"
        identity = self.chance.choice(["", f"1:{content}"]) if content else ""
        return bytes(path), (folder + 1, (content or 0) % 7 * 100, self.chance.randrange(2), identity, 1)


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 6)
    monkeypatch.setattr(renewing, "SCREENFUL", 2)
    monkeypatch.setattr(renewing, "REMEMBERED", 4)


def all_of(review):
    inventory = review.inventory
    near = {content: list(inventory.partners(content).items()) for content in inventory.contents}
    said = inventory.dismissed, inventory.differences, inventory.rotted_copies
    return review.groups, review.entries, review.marks, inventory.files, inventory.contents, near, said


def tables(report):
    return {name: list(make(report).rows) for name, make in REPORT_TABLES.items()}


@pytest.mark.parametrize("seed", range(3))
def test_any_changes_leave_it_equal_to_a_fresh_review(tmp_path, seed):
    meddler, heads_shown = Meddler(tmp_path, seed), 0
    with meddler.library, Library(meddler.library.path) as library:
        reviewer, earlier = Reviewer(library), None
        for step in range(30):
            review, fresh = reviewer.renew(Job()), library.review()
            assert all_of(review) == all_of(fresh)
            assert not earlier or all_of(earlier[0]) == all_of(earlier[1])
            earlier = review, fresh
            if step % 5 == 0:
                heads = []
                assert all_of(Reviewer(library).renew(Job(), heads.append)) == all_of(fresh)
                assert all(head.entries == fresh.entries[: len(head.entries)] for head in heads)
                heads_shown += len(heads)
            if step % 10 == 3:
                reviewer.remember_head()
                assert tables(reporting.report(library)) == tables(reporting.report(library, fresh))
            for _ in range(2):
                meddler.change()
    assert heads_shown


def test_only_the_sets_that_changed_are_grouped_again(tmp_path):
    with Meddler(tmp_path, 1).library as library:
        reviewer = Reviewer(library)
        before = reviewer.renew(Job())
        assert reviewer.renew(Job()).entries is before.entries
        gone = before.entries[0]
        library.set_dismissed(gone.pairs_of(gone.lanes[1:]), True)
        after = reviewer.renew(Job()).entries
        assert gone not in after
        assert set(map(id, after)) & set(map(id, before.entries))


def test_a_reviewer_that_the_log_has_left_behind_starts_again(tmp_path):
    meddler = Meddler(tmp_path, 1)
    with meddler.library as library:
        reviewer = Reviewer(library)
        gone = reviewer.renew(Job()).entries[0]
        library.set_dismissed(gone.pairs_of(gone.lanes[1:]), True)
        with library.database.write() as transaction:
            transaction.execute(schema.changes.insert().values(id=1_000_000))
            assert changes.since(transaction, 1) is None
        assert all_of(reviewer.renew(Job())) == all_of(library.review())
