# shellcheck shell=bash
# Cross-builds for arm64, and compares its records with this machine's and with the reference colors.
# It adds an architecture to the system, so only `tools/check platforms` should run it, in a root of its own.
work=$PWD/.build/arm64
mkdir -p "$work"

dpkg --add-architecture arm64
apt_get update
libraries=(libc6-dev libstdc++-14-dev libjpeg-dev libpng-dev liblcms2-2 libwebp7 libavif16 libgif7 libtiff6 libde265-0 libheif1
    libheif-plugin-libde265 libjxl0.11 libisal2)
apt_get install -y --no-install-recommends qemu-user "${libraries[@]/%/:arm64}" >/dev/null
(cd "$work" && apt_get download swiftlang:arm64 libswiftlang:arm64)
for package in "$work"/*.deb; do dpkg -x "$package" "$work/toolchain"; done
resources=$work/toolchain/usr/libexec/swift/lib/swift

cat >"$work/destination.json" <<DESTINATION
{"version": 1, "sdk": "/", "toolchain-bin-dir": "/usr/libexec/swift/bin", "target": "aarch64-unknown-linux-gnu",
 "extra-cc-flags": [], "extra-cpp-flags": [], "extra-swiftc-flags": ["-resource-dir", "$resources", "-use-ld=lld"]}
DESTINATION
PKG_CONFIG_PATH=/usr/lib/aarch64-linux-gnu/pkgconfig \
    swift build -c release --product gallerybg --destination "$work/destination.json" --scratch-path "$work/build"
cat >"$work/gallerybg" <<WRAPPER
#!/bin/sh
LD_LIBRARY_PATH=$resources/linux exec qemu-aarch64 $work/build/release/gallerybg "\$@"
WRAPPER
chmod +x "$work/gallerybg"

# A faulty fast PNG reader would silently fall back on libpng, so the kernels are also checked by themselves.
kernels=Sources/CGalleryShims/kernels
/usr/libexec/swift/bin/clang --target=aarch64-linux-gnu -fuse-ld=lld -O2 -Wall -Wextra -Werror \
    -I Sources/CGalleryShims/include Tests/C/kernels.c "$kernels/adler.c" "$kernels/unfilter.c" -lz -o "$work/kernels"
qemu-aarch64 "$work/kernels"

folders=(SampleImages)
[[ ! -d ../shared ]] || folders+=(../shared/testdata/{jpeg,png,pngsuite,everyday,hard})
records() { "$1" analyze "${folders[@]}" --include all --palette 4 --format jsonl 2>/dev/null || (($? == 1)); }
records "$binary" >"$work/here.jsonl"
records "$work/gallerybg" | diff - "$work/here.jsonl"
echo "$(wc -l <"$work/here.jsonl") records are the same on arm64."
# These pictures cover every chroma subsampling, orientations, color profiles, and baseline and progressive
# JPEG. The crop's edges fall between pixels.
pictures=(SampleImages)
[[ ! -d ../shared ]] || pictures+=(../shared/testdata/{hard/*.jpg,jpeg/orientation,jpeg/prism/*rgb8*})
thumbnails() {
    "$1" analyze "${pictures[@]}" --thumbnails 500,90,77x31 --thumbnail-format png,jpeg --thumbnail-folder "$work/$2" >/dev/null
}
rm -rf "$work/ours" "$work/theirs"
thumbnails "$binary" ours
thumbnails "$work/gallerybg" theirs
diff -r "$work/ours" "$work/theirs"
echo "The thumbnails are the same on arm64."
[[ -d ../shared ]] || exit 0
for program in "$binary" "$work/gallerybg"; do
    ../shared/bin/check-colors "$program" --all
    ../shared/bin/check-colors "$program" --data ../shared/reported
done
