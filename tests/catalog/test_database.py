import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from platforms import not_on_windows

from provena_desktop.catalog import schema, upgrade
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_arrive_at_the_schema(released_desk):
    with released_desk.library.database.read() as transaction:
        assert compare_metadata(MigrationContext.configure(transaction), schema.metadata) == []


def test_an_upgraded_library_has_the_triggers_of_a_new_one(released_desk, tmp_path):
    Library(new := tmp_path / "new.sqlite").close()
    triggers = "SELECT sql FROM sqlite_master WHERE type = 'trigger' ORDER BY name"
    assert execute(released_desk.library.path, triggers) == execute(new, triggers) != []


def another_program(path):
    path.unlink()
    execute(path, "CREATE TABLE notes (text)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
        (another_program, "another program"),
    ],
)
def test_a_library_that_cannot_be_used_is_left_untouched(tmp_path, spoil, cause):
    Library(path := tmp_path / "library.sqlite").close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=rf"library\.sqlite.*{cause}"):
        Library(path)
    assert path.read_bytes() == before


def test_a_library_is_backed_up_before_a_migration_and_survives_its_failure(tmp_path, monkeypatch):
    with Library(path := tmp_path / "library.sqlite") as library:
        library.change_settings(votes=11)
    migrations, current = shutil.copytree(upgrade.MIGRATIONS, tmp_path / "migrations"), schema.REVISION
    monkeypatch.setattr(upgrade, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "REVISION", "next")
    script = f"from alembic import op\nrevision, down_revision = 'next', {current!r}\ndef upgrade():\n"
    (migrations / "versions/next.py").write_text(f"{script} op.execute('DELETE FROM settings'); op.execute('nonsense')")
    with pytest.raises(Refusal):
        Library(path)
    (migrations / "versions/next.py").write_text(f"{script} op.execute('CREATE TABLE later (id)')")
    with Library(path) as library:
        assert library.settings().thresholds.votes == 11
    assert execute(f"{path}.format-{current}.backup", "SELECT * FROM alembic_version") == [(current,)]


@not_on_windows("cannot limit the size of one process's files")
def test_a_full_disk_leaves_the_library_whole(desk):
    import resource

    def cramp():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (70_000, 70_000))

    desk.put("a.mp4")
    desk.put("b.mp4", crf=28)
    desk.library.close()
    with desk.start("scan", desk.footage, preexec_fn=cramp, stderr=-1, text=True) as process:
        said = process.stderr.read()
    assert (process.returncode, "library.sqlite cannot be used" in said, "Traceback" in said) == (1, True, False)
    assert execute(desk.path, "PRAGMA integrity_check") == [("ok",)]
    desk.scan()
    assert desk.pairs() == {("a.mp4", "b.mp4", "copy")}
