import pytest

from provena_desktop.api import Library, Refusal


def test_the_listings_are_the_commands(desk, stock):
    desk.put("a.mp4", crf=18)
    desk.put("b.mp4", size=(160, 90))
    with Library(str(desk.path)) as library:
        library.scan(str(desk.footage))
        desk.mark("drop", "b.mp4")
        for name in "files", "pairs", "groups", "decisions", "report":
            assert getattr(library, name)() == desk.rows(name) != []
        assert library.lookup(stock(crf=30)) == desk.rows("lookup", stock(crf=30)) != []
        with pytest.raises(Refusal, match="nowhere"):
            library.scan(desk / "nowhere")


def test_a_project_that_is_added_holds_its_clips_until_it_is_forgotten(desk):
    clip, project = desk.put("a.mp4", 1, 1), desk.top / "cut.m3u"
    project.write_text(str(clip))
    desk.run("scan", "--exact", desk.footage)
    with Library(desk.path) as library:
        library.add_project(str(project))
        assert library.projects() == desk.rows("projects") != []
        assert library.unused(desk.footage) == []
        with pytest.raises(Refusal, match="not a project"):
            library.add_project(clip)
        library.forget_project(project)
        assert library.projects() == []
