# shellcheck shell=bash
# Compares HEIC files with their reference colors under each decoder that a machine may have: libde265 alone,
# and an old and the newest libheif from conda-forge with libde265 and libavcodec hidden. Needs micromamba.
# Usage: tools/check libheif CHECK [ARGUMENT...], which runs CHECK BINARY ARGUMENT... for each.
build_static
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Hides a library behind an empty one of the same name, which gallerybg skips.
# libheif still finds its own decoder through its run path.
hide() { "$(dirname "$(realpath "$(command -v swift)")")/clang" -shared -x c /dev/null -o "$work/$1"; }

check_with() {
    printf '#!/bin/sh\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$1" "$binary" >"$work/gallerybg"
    chmod +x "$work/gallerybg"
    "$work/gallerybg" formats | grep '^  HEIC .*available'
    "$2" "$work/gallerybg" "${@:3}"
}

for version in 58 59 60 61 62; do hide "libavcodec.so.$version"; done
check_with "$work" "$@"
hide libde265.so.0
for version in 'libheif<1.17' 'libheif'; do
    prefix=$(conda_prefix "$version")
    basename "$(realpath "$prefix/lib/libheif.so.1")"
    check_with "$work:$prefix/lib" "$@"
done
