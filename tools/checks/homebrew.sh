# shellcheck shell=bash
# Runs tools/run and tools/test as on a Mac: with stand-ins for uname, brew and swift, with no bash, and with BusyBox's
# tools in place of GNU's.
install_packages busybox
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
checkout="$work/a checkout"
mkdir -p "$work"/{busybox,bin} "$checkout"
busybox --install -s "$work/busybox"
cp -r tools Sources "$checkout"

stand_in() {
    { echo '#!/bin/sh' && cat; } >"$1"
    chmod +x "$1"
}

# Like the real brew, this installs nothing if one of the formulae is not on offer.
stand_in "$work/bin/brew" <<'SCRIPT'
case $1 in
--prefix) echo /opt/homebrew ;;
list) cat "$HOME/installed" ;;
install)
    shift
    for formula in "$@"; do grep -qx "$formula" "$HOME/offered" || exit 1; done
    printf '%s\n' "$@" >>"$HOME/installed" ;;
*) exit 1 ;;
esac
SCRIPT
stand_in "$work/bin/swift" <<'SCRIPT'
echo "$*" >"$HOME/swift-arguments"
SCRIPT
mkdir -p "$checkout/.build/release"
stand_in "$checkout/.build/release/gallerybg" <<'SCRIPT'
printf '<%s>' "$@"
SCRIPT

libraries=(dav1d giflib isa-l jpeg-turbo jpeg-xl libavif libde265 libheif libpng libraw librsvg libtiff little-cms2 openjpeg
    pkgconf webp)
paths='-Xcc -I/opt/homebrew/include -Xlinker -L/opt/homebrew/lib'

# Usage: start_afresh SYSTEM FORMULA_ON_OFFER...
start_afresh() {
    stand_in "$work/bin/uname" <<<"echo $1"
    # A Mac may have an unrelated program named apt-get.
    if [[ $1 == Darwin ]]; then stand_in "$work/bin/apt-get" <<<'exit 1'; else rm "$work/bin/apt-get"; fi
    printf '%s\n' "${@:2}" >"$work/offered"
    : >"$work/installed"
    : >"$work/swift-arguments"
}

run() { env -i HOME="$work" PATH="$work/bin:$work/busybox" "$checkout/tools/$1" "${@:2}" 2>"$work/errors"; }

# Usage: expect WHAT FOUND EXPECTED
expect() {
    [[ $2 == "$3" ]] || { echo "$1: expected '$3', but found '$2'" >&2 && cat "$work/errors" >&2 && exit 1; }
}

installed() { sort "$work/installed" | paste -sd ' '; }

for system in Darwin Linux; do
    start_afresh "$system" "${libraries[@]}" exiftool
    expect "The command's arguments" "$(run run analyze 'my photos')" '<analyze><my photos>'
    expect "The libraries on $system" "$(installed)" "${libraries[*]}"
    expect "The build" "$(<"$work/swift-arguments")" "build -c release --product gallerybg $paths"
    run run >/dev/null
    expect "What a second run says" "$(<"$work/errors")" ''
    run test --filter X
    expect "What the tests add" "$(tail -n +$((${#libraries[@]} + 1)) "$work/installed")" exiftool
    expect "The tests" "$(<"$work/swift-arguments")" "test --filter X $paths"
done

start_afresh Darwin jpeg-turbo libpng pkgconf
expect "A run without the optional libraries" "$(run run formats)" '<formats>'
expect "The required libraries" "$(installed)" 'jpeg-turbo libpng pkgconf'

start_afresh Darwin jpeg-turbo pkgconf
expect "A run without libpng" "$(run run formats || echo failed)" failed
expect "The build without libpng" "$(<"$work/swift-arguments")" ''

rm "$work/bin/brew"
expect "A run without Homebrew" "$(run run formats)" '<formats>'
stand_in "$work/bin/swift" <<<'exit 1'
expect "A failed build without Homebrew" "$(run run formats || grep -o brew.sh "$work/errors")" brew.sh
echo "tools/run and tools/test install through a stand-in for Homebrew."
