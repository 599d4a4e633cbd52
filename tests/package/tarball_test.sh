#!/usr/bin/env bash
# Usage: tarball_test.sh BUILD_DIR [GLIBC_HWCAPS_LEVEL...]
# Packs the build, unpacks it elsewhere, and checks its size, what it loads, and that it runs.
set -euo pipefail
build=$1
levels=("${@:2}")
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$1" >&2
  exit 1
}

cpack --config "$build/CPackConfig.cmake" -B "$work/packed"
bytes=$(stat --format %s "$work"/packed/*.tar.gz)
echo "The tarball has $bytes bytes."
((bytes < 50000000)) || fail "That is over 50 MB."

home="$work/another place"
mkdir "$home"
tar --extract --file "$work"/packed/*.tar.gz --directory "$home" --strip-components 1
pliant=$home/bin/pliant
cd "$work"

if ldd "$pliant" | grep -F '=>' | grep -vF "=> $home/" |
  grep -vE '^\s*lib(c|dl|m|mvec|pthread|rt|gcc_s|stdc\+\+)\.so'; then
  fail "A machine without a desktop or our packages may lack those libraries."
fi
[[ -s $home/share/pliant/licences/libtbb-dev.txt ]] || fail "The licences are missing."
while IFS=: read -r page link; do
  [[ -e $(dirname "$page")/$link ]] || fail "$page has a dead link to $link."
done < <(grep -rPo --include='*.md' '\]\(\K[^):#]+(?=[)#])' "$home/share/pliant")

# Usage: check_level FEATURE_MASK ENGINE_DIRECTORY
check_level() {
  local -x GLIBC_TUNABLES=glibc.cpu.hwcaps=$1
  [[ $(ldd "$pliant") == *"$2/libpliant_engine.so"* ]] || fail "With $GLIBC_TUNABLES, $2 is not loaded."
  rm -rf frames
  "$pliant" run box.toml --frames 2 --device cpu --out frames
  [[ -s frames/box_0002.obj ]] || fail "With $GLIBC_TUNABLES, no frames were written."
}

printf '[ground]\n[[body]]\nname = "box"\nbox = {}\nposition = [0, 0.501, 0]\n' >box.toml

# Hiding the processor's features from the loader makes it take each lower level in turn.
declare -A mask=([x86-64-v4]='' [x86-64-v3]=-AVX512F [x86-64-v2]=-AVX2)
check_level -SSE4_2 /bin/../lib
for level in "${levels[@]}"; do
  [[ -f $home/lib/glibc-hwcaps/$level/libpliant_engine.so ]] || fail "The library for $level is missing."
  if [[ $(/lib64/ld-linux-x86-64.so.2 --help) == *"$level (supported"* ]]; then
    check_level "${mask[$level]}" "/glibc-hwcaps/$level"
  fi
done
