import ast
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
from provena_desktop.ui import causes
from provena_desktop.ui.language import speak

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
    subprocess.run([lupdate, "-silent", *PACKAGE.glob("ui/**/*.py"), "-ts", tmp_path / "now.ts"], check=True)
    contexts = ElementTree.parse(tmp_path / "now.ts").iter("context")
    texts = [(context.findtext("name"), source.text) for context in contexts for source in context.iter("source")]
    assert len(texts) > 500
    for context, text in texts:
        translated = QCoreApplication.translate(context, text)
        assert translated != text
        assert sorted(re.findall(r"{\d}", translated)) == sorted(re.findall(r"{\d}", text))


def test_each_translated_cause_is_one_that_the_core_gives():
    trees = (
        ast.parse(path.read_text()) for path in PACKAGE.rglob("*.py") if "ui" not in path.relative_to(PACKAGE).parts
    )
    texts = "\n".join(str(node.value) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    assert [
        part for template in causes.TEMPLATES for part in re.split(r"\(?{\d}\)?", template) if part.strip() not in texts
    ] == []


def test_the_window_speaks_chinese(chinese, user):
    assert [user.window.tabs.tabText(place) for place in (0, 4)] == ["审阅", "报告"]
    assert user.view.title.text().endswith("及 1 个副本")
    assert causes.cause("/a {0}.mp4 cannot be read: the file is empty.") == "无法读取 /a {0}.mp4：文件为空。"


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
