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
