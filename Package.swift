// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "gallerybg",
    platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9)],
    products: [
        .library(name: "GalleryColor", targets: ["GalleryColor"]),
    ],
    targets: [
        .target(name: "GalleryColor"),
    ]
)
