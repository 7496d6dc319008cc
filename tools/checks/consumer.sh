# shellcheck shell=bash
# Builds and runs a package that depends on GalleryColor, with no flags of its own.
work=$(mktemp -d)
mkdir -p "$work/Sources/app"
cat >"$work/Package.swift" <<MANIFEST
// swift-tools-version: 6.0
import PackageDescription
let package = Package(
    name: "app", dependencies: [.package(name: "gallerybg", path: "$PWD")],
    targets: [.executableTarget(name: "app", dependencies: [.product(name: "GalleryColor", package: "gallerybg")])])
MANIFEST
cat >"$work/Sources/app/main.swift" <<'PROGRAM'
import GalleryColor
let gallery = LiveGallery(ids: ["#000", "#f00", "#00f"], pageWidth: 390) { SRGBColor(hex: $0) }
gallery.offset = 540
await gallery.settled()
print(gallery.color.hex)
PROGRAM
for configuration in debug release; do
    [[ $(swift run --package-path "$work" -c "$configuration" app) == '#9d0062' ]]
done
