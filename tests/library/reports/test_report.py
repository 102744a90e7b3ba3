import os
import socket
from html.parser import HTMLParser

import pytest
from hashes import with_copies, write_shard
from platforms import possible

from provena_desktop.library.reports import reporting
from provena_desktop.model.advice.sample import Precision
from provena_desktop.model.inventory import pair_of


def test_only_the_shorter_files_matched_seconds_count(desk):
    desk.put("masters/a.mp4", 1, 8)
    twin = desk.put("backup of masters/a.mp4", 1, 8)
    cut = desk.put("exports/cut.mp4", 1, 4, start=1)
    os.link(desk.put("masters/b.mp4", 2), desk / "masters/b again.mp4")
    desk.scan()
    rows = {desk.name(row.pop("folder")): list(row.values())[:5] for row in desk.rows("report")}
    sizes = twin.stat().st_size, cut.stat().st_size
    assert list(rows) == ["backup of masters", "exports", "masters", "all"]
    assert rows["backup of masters"] == [1, 8, 8, 0, sizes[0]]
    assert rows["exports"] == pytest.approx([1, 4, 4, 0, sizes[1]], abs=0.2)
    assert rows["all"] == pytest.approx([4, 24, 12, 0, sum(sizes)], abs=0.2)
    assert {
        row["change"]: round(row["duplicate_seconds"]) for row in desk.rows("report", "--by", "change")
    }.items() >= {
        ("exact", 8),
        ("trimmed", 4),
    }
    assert {desk.name(row["source_folder"]) for row in desk.rows("report", "--by", "flow")} == {"masters"}
    assert [(desk.name(row["path"]), row["files"]) for row in desk.rows("report", "--by", "clip")] == [
        ("masters/a.mp4", 2)
    ]


def test_files_that_were_not_read_are_counted_and_keep_a_folder_from_being_all_duplicate(desk):
    desk.put("a/clip.mp4", 1, 8)
    for folder in "clean", "failed", "other type", "short":
        desk.put(f"{folder}/copy of clip.mp4", 1, 8)
    (desk / "failed/broken.mp4").write_bytes(b"broken")
    (desk / "other type/stills").mkdir()
    (desk / "other type/stills/one.jpg").write_bytes(b"photo")
    desk.put("short/blink.mp4", 2, 1)
    desk.scan()
    desk.run("folders", "set", desk.footage, "--minimum-seconds", "2")
    rows = {desk.name(row["folder"]): row for row in desk.rows("report", "--html", desk.top / "report.html")}
    assert list(rows["all"])[7:9] == ["duplicate_or_similar_share", "unread_files"]
    unread = {name: row["unread_files"] for name, row in rows.items()}
    assert unread == {"a": 0, "clean": 0, "failed": 1, "other type": 1, "short": 1, "all": 3}
    assert [name for name, row in rows.items() if row["duplicate_share"] == 1] == ["clean"]
    assert (desk.top / "report.html").read_text("utf-8").count("<td>100.0%") == 1


def test_names_stay_text_in_the_page(desk):
    name = possible('<img src=x onerror="alert(1)">{{7*7}}&lt;')
    desk.put(f"{name}/{name}.mp4")
    desk.put(possible("not utf-8 \udcff.mp4"))
    desk.scan()
    desk.run("report", "--html", desk.top / "report.html", "--format", "json")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed((desk.top / "report.html").read_text("utf-8"))
    assert not {"img", "script", "link"} & set(tags)
    assert f"{name}{os.sep}{name}.mp4" in "".join(texts)


def test_an_empty_library_has_a_report(desk):
    assert [(row["folder"], row["files"]) for row in desk.rows("report", "--html", desk / "r.html")] == [("all", 0)]


def test_a_sample_is_judged_once_and_gives_a_precision(desk):
    desk.run("import-fingerprints", write_shard(desk.top / "send", with_copies(30)))
    for place, group in enumerate(reporting.draw_sample(desk.library, desk.library.inventory(), 4)):
        reporting.judge(desk.library, pair_of(*(lane.content.id for lane in group.lanes)), place > 0)
    assert len(reporting.draw_sample(desk.library, desk.library.inventory())) == 6
    assert len(desk.pairs()) == 9
    assert "3 of 4 random matches: a precision of 75% (95% interval: 30% to 95%)" in desk.run("report").output
    assert Precision(20, 20).interval == pytest.approx((0.839, 1), abs=0.001)


def test_with_defaults_nothing_opens_a_connection(desk, monkeypatch):
    """Worker processes are watched too: each Python process loads the hook."""
    log = desk.top / "connections"
    hook = f"""
import sys
def note(event, details):
    if event in ("socket.getaddrinfo", "socket.connect", "socket.sendto"):
        open({str(log)!r}, "a").write(event)
        raise OSError("no connection may be opened")
sys.addaudithook(note)
"""
    (desk.top / "sitecustomize.py").write_text(hook)
    monkeypatch.setenv("PYTHONPATH", str(desk.top))
    clip = desk.put("a.mp4")
    desk.put("b.mp4", crf=30)
    for words in ["scan", desk.footage], ["lookup", clip], ["report", "--html", desk.top / "r.html"], ["related"]:
        assert desk.start(*words).wait() == (words == ["related"])
    assert not log.exists()
    with socket.create_server(("127.0.0.1", 0)) as server:
        desk.start("import-fingerprints", f"http://127.0.0.1:{server.getsockname()[1]}/").wait()
    assert log.exists()
