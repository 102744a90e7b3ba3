# PyInstaller's recipe for Linux, macOS and Windows: one folder that holds both programs.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from provena_desktop import __version__

# What these plugins would bring along (QML, PDF, GTK) is large, and the window uses none of it.
UNUSED = "virtualkeyboard", "qt6qml", "qt6quick", "pdf", "qgtk3", "eglfs", "ffmpegstub", "ffmpegmediaplugin"
# imagecodecs imports each codec by name when it is first used. These are the ones that the photo decoders call.
CODECS = "shared", "shared_cython", "imcd", "brotli", "cms", "jpegxl", "png", "tiff"

analysis = Analysis(
    [str(Path(SPECPATH, "provena.py"))],
    # Alembic reads its migrations from source files.
    datas=collect_data_files("provena_desktop")
    + collect_data_files("provena_desktop", subdir="catalog/migrations", include_py_files=True),
    hiddenimports=["_cffi_backend", "s3fs", *collect_submodules("fsspec.implementations"), *collect_submodules("av")]
    + [f"imagecodecs._{name}" for name in CODECS],
    excludes=["tkinter"],
)
binaries = [entry for entry in analysis.binaries if not any(word in entry[0].lower() for word in UNUSED)]
datas = [entry for entry in analysis.datas if not any(word in entry[0].lower() for word in UNUSED)]
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=name == "provena")
    for name in ("provena-desktop", "provena")
]
folder = COLLECT(*programs, binaries, datas, name="provena-desktop")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Provena Desktop.app",
        bundle_identifier="app.provena.desktop",
        version=__version__,
        info_plist={"LSBackgroundOnly": False},
    )
