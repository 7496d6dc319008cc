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
let model = BackgroundModel(colors: ["#000", "#f00", "#00f"].map { SRGBColor(hex: $0) }, pageWidth: 390)
model.offset = 540
print(model.color.hex)
PROGRAM
for configuration in debug release; do
    [[ $(swift run --package-path "$work" -c "$configuration" app) == '#9d0062' ]]
done
