"""Copies the licences of all that a bundle holds into it: python licences.py BUNDLE"""

import json
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distributions
from pathlib import Path

HERE = Path(__file__).parent
WORDS = "licen", "copying", "notice", "authors", "sbom"


def copy_python_licences(target: Path) -> None:
    home = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    shutil.copy(min(home.glob("LICENSE*.txt")), target / "Python.txt")
    for package in distributions():
        folder = target / f"{package.name}-{package.version}"
        folder.mkdir(exist_ok=True)
        (folder / "METADATA").write_text(package.read_text("METADATA") or "", "utf-8")
        for file in package.files or ():
            # imagecodecs keeps the licences of its libraries in a folder of the package.
            is_notice = file.parts[0].endswith(".dist-info") or "licenses" in file.parts[1:2]
            if is_notice and any(word in str(file).lower() for word in WORDS):
                shutil.copy(str(file.locate()), folder)


def copy_conda_licences(target: Path) -> None:
    """Of what a Python from conda-forge brings along, such as OpenSSL and Microsoft's run-time libraries."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        licences = Path(json.loads(record.read_bytes())["extracted_package_dir"], "info/licenses")
        if licences.is_dir():  # SQLite needs none
            shutil.copytree(licences, target / record.stem, dirs_exist_ok=True)


def copy_debian_licences(bundle: Path, target: Path) -> None:
    """Of the system's libraries that were bundled, and the texts that their copyright files refer to."""
    names = [f"*/{path.name}" for path in (bundle / "_internal").glob("lib*.so*") if not path.is_symlink()]
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True, check=False).stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (notice := Path("/usr/share/doc", package, "copyright")).exists():
            shutil.copy(notice, target / f"{package}.txt")
    shutil.copytree("/usr/share/common-licenses", target / "texts", dirs_exist_ok=True)


if __name__ == "__main__":
    bundle = Path(sys.argv[1])
    (target := bundle / "licences").mkdir(exist_ok=True)
    shutil.copy(HERE / "NOTICE", target)
    copy_python_licences(target)
    copy_conda_licences(target)
    if shutil.which("dpkg-query"):
        copy_debian_licences(bundle, target)
