"""A window that shows the head of the list while the rest is still to load."""

import threading

from PySide6.QtWidgets import QApplication
from ui.user import User

from provena_desktop.library import pages
from provena_desktop.library.review import renewing
from provena_desktop.ui.state.loader import Loader
from provena_desktop.ui.state.tasks import Pool


def test_the_head_can_be_marked_and_nothing_takes_it_for_the_whole(footage, launch, monkeypatch):
    may_go_on, read_head, settle = threading.Event(), Loader._read_head, User.settle

    def settle_but_for_loading(user):
        def is_quiet():
            QApplication.processEvents()
            return [pool for pool in user.window.findChildren(Pool) if not pool.is_idle] == [user.library._loader.pool]

        user.wait(lambda: user.library.to_list.entries and is_quiet() and is_quiet())
        return user

    monkeypatch.setattr(pages, "PAGE", 1)
    monkeypatch.setattr(renewing, "SCREENFUL", 1)
    monkeypatch.setattr(Loader, "_read_head", lambda *both: (read_head(*both), may_go_on.wait(60)))
    monkeypatch.setattr(User, "settle", settle_but_for_loading)
    try:
        user = launch()
        page, chips = user.window.review, user.sidebar.tiers.buttons
        assert (user.listed, len(user.view.lanes.items)) == (["dunes.mp4"], 2)
        assert user.view.lanes.hasFocus()
        user.press("Return", "G")
        assert user.marks == {"dunes.mp4": "keep", "dunes copy.mp4": "drop"}
        assert (page.footer.hint.text(), user.sidebar.reviewed.text()) == ("Still loading the groups…", "")
        assert all(chip.text().endswith("…") for chip in chips)
        bulk = page.suggest, page.clear_identical, page.apply, user.sidebar.selecting[1]
        assert not any(command.isEnabled() for command in bulk)
        user.choose("By name")
        assert (user.listed, user.sidebar.list.when_empty) == ([], "Still loading the groups…")
        user.window.turn_to(user.window.report)
        assert "Still loading" in user.settle().text
    finally:
        may_go_on.set()
    assert "Still loading" not in settle(user).text
    user.window.turn_to(page)
    assert (user.listed, user.sidebar.progress, user.library.outlook.marked) == (["dunes.mp4"], (1, 1), 1)
    assert [command.text() for command in bulk if not command.isEnabled()] == []
    assert chips[1].text().endswith("2")
