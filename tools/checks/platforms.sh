# shellcheck shell=bash
# Checks the last commit in a bare Debian 13 with that release's own Swift 6.0: the README's first screen as
# typed, a consumer of GalleryColor, and a cross-build for arm64 under qemu. Needs root, on x86-64.

bare=$(bare_root trixie swiftlang git)
root=$(mktemp -d -p "$PWD/.build/roots")
trap 'rm -rf --one-file-system "$root"' EXIT
cp -a "$bare/." "$root"
git clone --quiet . "$root/root/gallerybg"
shared=()
[[ ! -d ../shared ]] || shared=("$(realpath ../shared):/root/shared")
inside() { in_root "$root" "cd /root/gallerybg; $1" "${shared[@]}"; }

inside "swift --version; $(blocks_of README.md bash 1)" | tee "$root/log"
transcript=$(blocks_of README.md console 1)
inside "exec 2>&1; $(sed -n 's/^\$ //p' <<<"$transcript")" | diff - <(grep -v '^\$ ' <<<"$transcript")
# The reference ThumbHash package has no wheel for this release's Python.
# The README's commands do not install libavcodec, so its tests run again below. Nothing else may be skipped.
if grep -E 'Test .* skipped|Suite .* skipped' "$root/log" | grep -vE 'needs (the Python packages|libavcodec|../shared)'; then exit 1; fi
inside "apt-get -qq install -y --no-install-recommends libavcodec61 >/dev/null
    GALLERYBG_NO_SKIPS=1 swift test --skip-build --filter HEICTests | tail -n 1"
inside "tools/check consumer"
inside "tools/check arm64"
echo "It builds and works on Debian 13 with Swift 6.0, and on arm64."
