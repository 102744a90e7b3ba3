#!/usr/bin/env bash
# Builds the sdist, the wheel from it, and from that a Linux bundle as a tarball and a .deb, all in dist/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PROVENA_EXTRA_PACKAGES="binutils" packaging/setup.sh packages
"${PYTHON:-python3}" -m venv "$work/venv"
python=$work/venv/bin/python
"$python" -m pip install --quiet --constraint constraints.txt build pyinstaller
"$python" -m build --outdir "$work/python" >/dev/null
"$python" -m pip install --quiet --no-compile --constraint constraints.txt "$work"/python/*.whl
"$work/venv/bin/pyinstaller" --log-level WARN --distpath "$work" --workpath "$work/build" packaging/bundle/provena.spec
bundle=$work/provena-desktop
"$python" packaging/bundle/licences.py "$bundle"

version=$("$bundle/provena" --version | awk '{print $NF}')
architecture=$(dpkg --print-architecture)
mkdir -p dist
cp "$work"/python/* dist
tar --create --gzip --owner 0 --group 0 --file "dist/provena-desktop-$version-linux-$(uname -m).tar.gz" --directory "$work" provena-desktop

root=$work/deb
mkdir -p "$root"/{DEBIAN,opt,usr/bin}
mv "$bundle" "$root/opt"
ln -s /opt/provena-desktop/provena{,-desktop} "$root/usr/bin"
install -D -m 644 -t "$root/usr/share/applications" resources/provena-desktop.desktop
install -D -m 644 -t "$root/usr/share/metainfo" resources/app.provena.desktop.metainfo.xml
install -D -m 644 provena_desktop/ui/icon.svg "$root/usr/share/icons/hicolor/scalable/apps/provena-desktop.svg"
install -D -m 644 packaging/bundle/NOTICE "$root/usr/share/doc/provena-desktop/copyright"
cat >"$root/DEBIAN/control" <<END
Package: provena-desktop
Version: $version
Architecture: $architecture
Maintainer: The Provena Desktop project
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: libc6 (>= $(getconf GNU_LIBC_VERSION | cut -d' ' -f2)), libegl1, libgl1, libxcb1, libwayland-client0, libwayland-cursor0, libwayland-egl1, fontconfig-config, fonts-dejavu-core
Recommends: fonts-wqy-microhei | fonts-noto-cjk, xdg-utils
Section: video
Priority: optional
Description: find duplicate videos, photos and recordings
 Shows each group of duplicates as timelines, waveforms or a grid,
 and clears it without losing anything.
END
dpkg-deb --root-owner-group -Zzstd --build "$root" "dist/provena-desktop_${version}_$architecture.deb"
