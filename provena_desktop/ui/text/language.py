"""Choosing the window's language."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

LANGUAGES = {"en": "English", "zh_CN": "简体中文（模型翻译）"}

_OURS = str(Path(__file__).parent.with_name("translations"))


def speak(application: QCoreApplication, language: str) -> None:
    """Call it before any widget is made. With no language, it takes the first of the system's that there is."""
    wanted = map(QLocale, [language] if language else QLocale.system().uiLanguages())
    # Given all the system's languages, Qt would pass over English, which has no file, and load a later one.
    known = [QLocale(name) for name in LANGUAGES]
    chosen = next((one for each in wanted for one in known if _is_alike(each, one)), known[0])
    if language:
        QLocale.setDefault(chosen)
    for name, folder in ("provena", _OURS), ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        if (translator := QTranslator(application)).load(chosen, name, "_", folder):
            application.installTranslator(translator)


def _is_alike(one: QLocale, other: QLocale) -> bool:
    return (one.language(), one.script()) == (other.language(), other.script())
