# shellcheck shell=bash
# What test.sh and bundle.sh share: Wine, Windows Pythons, and the Windows wheel. Each is made once, in $work.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=${PROVENA_WINDOWS_WORK:-${XDG_CACHE_HOME:-$HOME/.cache}/provena-windows}
python_version=3.11 # the oldest that we claim, for which constraints.txt is made
qt_version=6.9.3    # later ones need Windows's own ICU, which Wine lacks

unset PYTHONPATH PYTHONDONTWRITEBYTECODE
export LC_ALL=C.UTF-8 # Wine reads the names of files in the locale's encoding
export WINEPREFIX=$work/wine WINEDEBUG=-all
unused=mscoree,mshtml,winemenubuilder.exe,winebus.sys,winehid.sys,wineusb.sys= # Mono, Gecko, the desktop's menus, and USB
export WINEDLLOVERRIDES="$unused;ucrtbase=n,b"                                 # NumPy needs more of the C run-time than Wine's has
# Wine hides Qt's variables unless they are named so.
export WINEQT_QPA_PLATFORM=offscreen WINEQT_QPA_FONTDIR=Z:/usr/share/fonts/truetype/dejavu
export OPENBLAS_NUM_THREADS=1

# Runs the command that follows $1 and $2, unless it last succeeded for the name $1 with the same text in $2.
once() {
    local stamp=$work/made/$1
    [[ -f $stamp && $(<"$stamp") == "$2" ]] && return
    echo "Making $1"
    rm -f "$stamp"
    "${@:3}"
    echo "$2" >"$stamp"
}

# Python gets plain streams, whatever the caller has.
windows() {
    wine "$@" </dev/null 2>&1 | cat
}

make_wine() {
    rm -rf "$WINEPREFIX"
    WINEDLLOVERRIDES=$unused windows winecfg -v win10
    # A crash must end its process, not wait for a click.
    windows reg add 'HKLM\Software\Microsoft\Windows NT\CurrentVersion\AeDebug' /v Debugger /d '' /f >/dev/null
    x86_64-w64-mingw32-gcc -shared "$root/packaging/windows/random_bytes.c" -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    wineserver --wait # so that it starts anew with the other overrides
}

make_tools() {
    python3 -m venv --clear "$work/tools"
    "$work/tools/bin/pip" install --quiet --upgrade --constraint "$root/constraints.txt" build cffi setuptools wheel
}

# Makes a Windows Python in the folder $1 of $work.
make_python() {
    rm -rf "${work:?}/$1" "$work/made/$1-"*
    CONDA_PKGS_DIRS=$work/conda micromamba create --quiet --yes --prefix "$work/$1" --platform win-64 \
        --override-channels --channel conda-forge "python=$python_version"
    rm -rf "${work:?}/$1/"{bin,lib} # micromamba lays pure packages out as on Linux, and Wine would take lib for Lib
}

make_wheel() {
    rm -rf "$work/wheel"
    mkdir "$work/wheel"
    cp -a "$work/source" "$work/wheel/source"
    (cd "$work/wheel/source" && "$work/tools/bin/python" packaging/windows/cross_build.py "$work/headers" "$work/wheel")
}

# Installs the requirements that follow $1 into that Python. Linux's pip does, since it knows this machine's index and proxy.
install_dependencies() {
    { grep -viE '^(pyside6|shiboken6)' "$root/constraints.txt" && printf "%s==$qt_version\n" PySide6-{Essentials,Addons}; } >"$work/constraints.txt"
    rm -rf "$work/$1/Lib/site-packages"
    # It judges markers as on Linux, so what only Windows needs is named.
    "$work/tools/bin/pip" install --quiet --no-compile --constraint "$work/constraints.txt" --only-binary :all: \
        --platform win_amd64 --python-version "$python_version" --target "$work/$1/Lib/site-packages" \
        pip colorama pywin32-ctypes tzdata "${@:2}"
}

# Makes the Python $1, and installs in it the wheel with the extras in $2, and the requirements that follow.
install() {
    local needs
    needs=$(cd "$root" && cksum pyproject.toml constraints.txt && echo "$qt_version ${*:2}")
    once "$1" "$python_version" make_python "$1"
    once "$1-dependencies" "$needs" install_dependencies "$1" "$wheel$2" "${@:3}"
    once "$1-provena" "$needs $product" windows "$work/$1/python.exe" -m pip --isolated install --quiet --no-index --no-deps \
        --no-compile --force-reinstall --no-warn-script-location --disable-pip-version-check "Z:$wheel"
}

# Copies the checkout to $work/source, and sets $wheel to the Windows wheel of it.
prepare() {
    if ! command -v micromamba >/dev/null; then
        echo "$0 needs micromamba on PATH, to fetch Windows Python from conda-forge." >&2
        exit 2
    fi
    # Without the preloader, Linux now and then puts the heap at an address that Windows needs, and a process fails to start.
    PROVENA_EXTRA_PACKAGES="git wine wine64 wine64-preloader gcc-mingw-w64-x86-64-win32 qemu-user" "$root/packaging/setup.sh" packages
    rm -rf "$work/source"
    mkdir -p "$work"/{made,source}
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar --create --directory "$root" --ignore-failed-read --null --files-from - | tar --extract --directory "$work/source"
    product=$(cd "$work/source" && find provena_desktop native packaging/windows/cross_build.py pyproject.toml -type f -exec cksum {} + | sort | cksum)

    once wine "$(wine --version)" make_wine
    once tools "$(cksum <"$root/constraints.txt")" make_tools
    once headers "$python_version" make_python headers
    once wheel "$product" make_wheel
    wheel=$(echo "$work"/wheel/*.whl)
}

freeze() (
    # PyInstaller looks at very many files, which takes a fraction of the time in a Wine with no manager of drives.
    WINEPREFIX=$work/wine-for-bundling WINEDLLOVERRIDES+=";mountmgr.sys="
    once wine-for-bundling "$(wine --version)" make_wine
    # It seeks Python's own libraries along the path, where an activated conda environment has them.
    export WINEPATH="Z:$work/bundling;Z:$work/bundling/Library/bin"
    rm -rf "$work/bundle"
    mkdir "$work/bundle"
    cd "$work/bundle" || exit
    windows "$work/bundling/python.exe" -m PyInstaller --log-level WARN --distpath . ../source/packaging/bundle/provena.spec
    windows "$work/bundling/python.exe" ../source/packaging/bundle/licences.py provena-desktop
    cp -rL /usr/share/common-licenses provena-desktop/licences/texts
    python3 -m zipfile --create "provena-desktop-$(basename "$wheel" | cut -d- -f2)-windows-x86_64.zip" provena-desktop
)

# Makes the zip in $work/bundle. It has a Python of its own, since PyInstaller would take along the tests' extras.
make_bundle() {
    install bundling "" pyinstaller pefile
    once bundle "$(cat "$work"/made/bundling-provena "$root"/packaging/bundle/{NOTICE,*.py,*.spec} | cksum)" freeze
}
