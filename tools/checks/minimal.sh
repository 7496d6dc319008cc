# shellcheck shell=bash
# Proves that the package builds, passes its tests and reads JPEG and PNG with every optional library
# hidden, and without ../shared. Needs root, for a private mount namespace; the machine is untouched.
[[ ${1:-} == --inside ]] || exec unshare --mount tools/check minimal --inside

mapfile -t headers < <(optional_packages | xargs dpkg --listfiles | grep -oP '^/usr/include/([^/]+-linux-gnu/)?\K[^/]+$' | grep -v -- -linux-gnu)
# SwiftPM itself needs SQLite, so that library stays until the build is done.
mapfile -t files < <(optional_libraries | grep -vx sqlite3 | sed 's/.*/lib&.*/')

work=$(mktemp -d)
trap 'umount "$work" --lazy && rmdir "$work"' EXIT
mount -t tmpfs scratch "$work"


# Lays a scratch layer over a folder, and removes the matching names from that layer only.
hide() {
    local folder=$1 layer pattern
    layer=$(mktemp -d -p "$work")
    mkdir "$layer/upper" "$layer/work"
    mount -t overlay hidden -o "lowerdir=$folder,upperdir=$layer/upper,workdir=$layer/work" "$folder"
    for pattern in "${@:2}"; do find "$folder" -maxdepth 2 -name "$pattern" -prune -exec rm -rf {} +; done
}

libraries=$(realpath "/usr/lib/$(uname -m)-linux-gnu")
hide /usr/include "${headers[@]}"
hide "$libraries" "${files[@]}"
hide /usr/bin rsvg-convert
[[ ! -d ../shared ]] || mount -t tmpfs nothing ../shared
# With a scratch layer over the checkout, the debug build is reused, and the rebuilt shims are thrown away afterward.
hide "$PWD"
cd "$PWD"
touch Sources/CGalleryShims/*/*.c
quietly swift build --build-tests "${strict[@]}"
# The profile in this file has no curves, so it takes Little CMS. Only the other file may get a result or a thumbnail.
{
    printf '\377\330\377\342\0\224ICC_PROFILE\0\1\1%16sRGB Lab %12sacsp' '' '' && head -c 92 /dev/zero
    tail -c +3 SampleImages/1-dunes.jpg
} >a.jpg
status=0
.build/debug/gallerybg analyze a.jpg SampleImages/2-sea.jpg --cache kept.db --thumbnails 9 --thumbnail-folder small \
    >/dev/null 2>&1 || status=$?
[[ $status == 1 && $(grep -aoE '/(a|2-sea)\.jpg' kept.db) == /2-sea.jpg && $(ls small) == 2-sea-*.jpg ]]

find "$libraries" -maxdepth 1 -name 'libsqlite3.*' -delete
GALLERYBG_NO_SKIPS=0 .build/debug/gallerybgPackageTests.xctest --testing-library swift-testing >"$work/log" 2>&1 ||
    { cat "$work/log" && exit 1; }
grep -q 'Test run with [1-9].* passed' "$work/log"

expect() {
    local output
    output=$(.build/debug/gallerybg "${@:2}" 2>&1) || true
    grep -q -- "$1" <<<"$output" || { echo "gallerybg ${*:2}: expected '$1' in: $output" >&2 && exit 1; }
}

.build/debug/gallerybg analyze SampleImages >/dev/null
printf 'RIFF\0\0\0\0WEBP' >a.webp
printf '\0\0\0\020ftypheic\0\0\0\0' >a.heic
printf '\0\0\0\020ftypavif\0\0\0\0' >a.avif
printf 'GIF89a' >a.gif
printf 'II*\0' >a.tiff
printf '\377\n' >a.jxl
printf '<svg/>' >a.svg
printf '\377O\377Q' >a.jp2
printf 'IIRO' >a.orf
for pair in webp:libwebp-dev heic:libheif1 avif:libavif-dev gif:libgif-dev tiff:libtiff6 jxl:libjxl-tools \
    svg:librsvg2-bin jp2:libopenjp2-7-dev orf:libraw-dev jpg:liblcms2-2; do
    expect "a.${pair%:*}: .*install ${pair#*:}" analyze "a.${pair%:*}"
    expect "missing: .*${pair#*:}" formats
done
expect "write webp thumbnails: .*install libwebp-dev" analyze SampleImages --thumbnails 9 --thumbnail-folder a --thumbnail-format webp
expect "a.svg: cannot read an icon: .*install libexpat1" animate path a.svg
expect "install libsqlite3-0" analyze SampleImages --cache a.db
echo "Without the optional libraries, the package builds, passes its tests and names what is missing."
