#!/usr/bin/env bash
# Builds the Windows wheel and bundle on Debian, and tries both under Wine: the kernels, the main job, and the tests.
# With arguments, it only runs the tests, and passes the arguments to pytest.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/wine.sh"

# The tests of what differs between systems: files, locks, processes, the terminal, and the C library.
chosen=(tests/{catalog,cli,files,index,jobs,system} tests/library/{apply,scan})

expect() {
    echo "  $1: $2"
    [[ $2 == "$3" ]] || { echo "That should be: $3" >&2 && exit 1; }
}

# The wide registers that a library uses, and "aligned" if one of them is moved in a way that Windows's stack may not bear.
registers() {
    x86_64-w64-mingw32-objdump --disassemble "$work/testing/Lib/site-packages/provena_desktop/$1/_native.pyd" |
        sed -nE 's/.*vmov(ap[sd]|dqa).*%[yz]mm.*/aligned/p; s/.*%([yz]mm).*/\1/p' | sort -u | xargs
}

# Wine must not start itself anew, outside the emulator. Through ld.so, the emulator leaves Windows's addresses free.
emulated() {
    WINELOADERNOEXEC=1 qemu-x86_64 -cpu "$1" /lib64/ld-linux-x86-64.so.2 /usr/lib/wine/wine64 "${@:2}" </dev/null 2>&1 | cat
}

try_the_kernels() {
    local here=portable
    if grep -qw avx2 /proc/cpuinfo; then here="avx2 $here"; fi
    if grep -qw avx512_vpopcntdq /proc/cpuinfo; then here="avx512 $here"; fi
    expect "Registers for the index" "$(registers index)" "ymm zmm"
    expect "Registers for pictures" "$(registers media)" ymm
    expect "On this processor" "$(windows "$python" packaging/windows/kernels.py)" "$here"
    expect "On an emulated one without AVX" "$(emulated Nehalem "$python" packaging/windows/kernels.py)" portable
}

try_the_bundle() {
    local folder="$work/影片 tools"
    make_bundle
    rm -rf "$folder"
    # As a user has it: from the zip, in a folder with an awkward name, and with no Python on the path.
    python3 -m zipfile --extract "$work"/bundle/*.zip "$folder"
    cp "$folder/provena-desktop"/{_internal/ucrtbase.dll,} # Windows has its own, and Wine seeks it beside the program
    windows "$python" .ci/main_job.py "Z:$folder/provena-desktop"
}

run_tests() {
    windows "$python" -u -P -m pytest -n "$(nproc)" --dist worksteal -rfEs --no-fold-skipped "$@"
}

prepare
install testing "[dev]"
python=$work/testing/python.exe
cd "$work/source"
rm -r provena_desktop/__init__.py # so that nothing here can stand in for the installed wheel

if (($#)); then
    run_tests "$@"
    exit
fi
echo "The kernels"
try_the_kernels
echo "The main job, from the wheel"
windows "$python" .ci/main_job.py
echo "The main job, from the bundle"
try_the_bundle
echo "Left out for time, since they are mostly the same on every system. Name any of them to run it:"
find tests -name 'test_*.py' | grep -vFf <(printf '%s/\n' "${chosen[@]}") | sort | sed 's/^/  /'
run_tests "${chosen[@]}"
