"""Projects, timelines and unused footage in the window."""

import opentimelineio
from platforms import native
from ui.user import cells


def test_a_named_project_holds_what_it_uses_until_it_is_forgotten(user, footage, tmp_path):
    (playlist := tmp_path / "show.m3u").write_text(f"{footage}/exports/dunes copy.mp4\ngone.mp4\n")
    (footage / "torn.prproj").write_bytes(b"\x1f\x8b\x08 cut short")
    projects = user.window.library_page.files.projects
    user.press("Ctrl+4")
    user.click("Projects")
    user.click("Add a project")
    user.pick(playlist)
    assert [(row[0], row[2]) for row in cells(projects.table)] == [
        ("torn.prproj", "Could not be read"),
        ("show.m3u", "Uses 1 file · 1 not found"),
    ]
    projects.table.go_to(1)
    assert [found for _, found in cells(projects.references)] == [native("footage/exports/dunes copy.mp4"), "Not found"]
    user.press("Ctrl+1", "1")
    assert [text.split(" · ")[0] for (text,) in cells(user.view.lanes) if "Used by show.m3u" in text] == [
        "dunes copy.mp4"
    ]
    user.view.lanes.go_to([row.file.path.name for row in user.view.lanes.items].index("dunes copy.mp4"))
    user.press("I")
    assert "show.m3u" in str(cells(user.view.details.table))
    user.press("D", "Ctrl+Return")
    assert "show.m3u" in cells(user.front.table)[0][-1]
    assert "torn.prproj could not be read" in user.text
    assert not user.front.go.isEnabled()
    user.press("Esc", "Ctrl+4")
    user.click("Forget")
    assert [row[0] for row in cells(projects.table)] == ["torn.prproj"]


def test_an_export_is_saved_as_a_timeline_and_its_source_is_not_unused(user, footage, tmp_path):
    user.review("bay.mp4")
    user.view.lanes.go_to([row.file.path.name for row in user.view.lanes.items].index("bay trim.mp4"))
    user.press("T")
    assert cells(user.front.table) == [["0:00.00", "0:03.00", native("footage/camera/bay.mp4"), "0:02.00"]]
    user.click("Save")
    user.pick(tmp_path / "trim.otio")
    assert "Saved trim.otio." in user.text
    (clip,) = opentimelineio.adapters.read_from_file(str(tmp_path / "trim.otio")).video_tracks()[0]
    assert clip.media_reference.target_url.endswith("bay.mp4")
    user.press("Esc")
    user.choose("Find unused footage")
    user.pick(footage / "camera")
    unused = {name for name, *_ in cells(user.front.table)}
    assert "alone.mp4" in unused
    assert "bay.mp4" not in unused
