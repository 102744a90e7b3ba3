import pickle
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QCoreApplication, QLocale, QTranslator
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QHeaderView,
    QLineEdit,
    QScrollBar,
    QWidget,
)

import provena_desktop
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.messages import from_stored, text_of, to_stored
from provena_desktop.ui.text import words
from provena_desktop.ui.text.language import speak

PACKAGE = Path(provena_desktop.__file__).parent


@pytest.fixture
def chinese(qapp):
    speak(qapp, "zh_CN")
    yield
    QLocale.setDefault(QLocale.system())
    for translator in qapp.findChildren(QTranslator):
        qapp.removeTranslator(translator)


def test_every_text_has_a_chinese_translation_with_the_same_blanks(chinese, tmp_path):
    lupdate = Path(sys.executable).with_name("pyside6-lupdate")
    messages = tmp_path / "messages.py"
    messages.write_bytes(
        subprocess.check_output([sys.executable, "-X", "utf8", PACKAGE.parent / "packaging/messages.py"])
    )
    subprocess.run([lupdate, "-silent", *PACKAGE.glob("ui/**/*.py"), messages, "-ts", tmp_path / "now.ts"], check=True)
    contexts = ElementTree.parse(tmp_path / "now.ts").iter("context")
    texts = [(context.findtext("name"), source.text) for context in contexts for source in context.iter("source")]
    assert len(texts) > 500
    for context, text in texts:
        translated = QCoreApplication.translate(context, text)
        assert translated != text or text in ("{0} kbit/s", "{0} Mbit/s")
        assert sorted(re.findall(r"{\d}", translated)) == sorted(re.findall(r"{\d}", text))


@pytest.mark.parametrize("name", ["/a {0}.mp4", "a; b.mp4", "the file is empty"])
def test_a_message_is_translated_and_the_name_in_it_is_not(chinese, name):
    error = pickle.loads(pickle.dumps(Refusal("{0} cannot be read: {1}.", name, Unreadable("the file is empty"))))
    assert str(error) == f"{name} cannot be read: the file is empty."
    for message in error, from_stored(to_stored(text_of(error))):
        assert words.said(message) == f"无法读取 {name}：文件为空。"


def test_the_window_speaks_chinese(chinese, user):
    assert [user.window.tabs.tabText(place) for place in (0, 5)] == ["审阅", "报告"]
    assert user.view.title.text().endswith("1 个完全相同的副本")


def test_every_control_has_a_name(user):
    def is_control(widget):
        is_part = isinstance(widget, QHeaderView | QScrollBar) or isinstance(widget.parent(), QLineEdit)
        kinds = QAbstractButton | QAbstractItemView | QAbstractSlider | QLineEdit
        return isinstance(widget, kinds) and widget.isVisible() and not is_part

    for place in range(user.window.tabs.count()):
        user.press(f"Ctrl+{place + 1}")
        controls = list(filter(is_control, user.window.findChildren(QWidget)))
        assert controls
        assert [each for each in controls if not (each.accessibleName() or getattr(each, "text", str)())] == []
