#!/usr/bin/env bash
# Usage: deb_test.sh BUILD_DIR
# Makes the Debian package, checks that it depends on libraries and holds none, and runs what it unpacks to.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$1" >&2
  exit 1
}

cpack --config "$1/CPackConfig.cmake" -G DEB -B "$work/packed"
cd "$work"
depends=$(dpkg-deb --field packed/*.deb Depends)
echo "It depends on $depends."
for package in ffmpeg libglfw3 libtbb tetgen; do
  [[ $depends == *"$package"* ]] || fail "It does not depend on $package."
done
mkdir debian && printf 'Source: check\nBuild-Depends: %s\n' "$depends" >debian/control
dpkg-checkbuilddeps -I || fail "The machine that built it does not meet its dependencies."

dpkg-deb --extract packed/*.deb root
if find root -name '*.so*' | grep -v '/libpliant_engine\.so$'; then
  fail "It must not hold other projects' libraries."
fi
root/usr/bin/pliant run drag --frames 2 --device cpu --out frames
[[ -s frames/creature_0002.obj ]] || fail "No frames were written."
