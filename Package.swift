// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "gallerybg",
    platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9)],
    products: [
        .library(name: "GalleryColor", targets: ["GalleryColor"]),
        .library(name: "GalleryImaging", targets: ["GalleryImaging"]),
        .executable(name: "gallerybg", targets: ["gallerybg"]),
    ],
    targets: [
        .target(name: "GalleryColor"),
        .target(name: "GalleryImaging", dependencies: ["GalleryColor", "CGalleryShims"]),
        .target(name: "GalleryCommands", dependencies: ["GalleryImaging"]),
        .executableTarget(name: "gallerybg", dependencies: ["GalleryCommands"]),

        .target(
            name: "CGalleryShims", dependencies: ["CLibJPEG", "CLibPNG"],
            linkerSettings: [.linkedLibrary("jpeg"), .linkedLibrary("png"), .linkedLibrary("z")]),
        .systemLibrary(
            name: "CLibJPEG", pkgConfig: "libjpeg", providers: [.apt(["libjpeg-dev"]), .brew(["jpeg-turbo"])]),
        .systemLibrary(
            name: "CLibPNG", pkgConfig: "libpng", providers: [.apt(["libpng-dev"]), .brew(["libpng"])]),

        .testTarget(name: "GalleryTests", dependencies: ["GalleryCommands", "CFixtureLibraries"]),
        .systemLibrary(name: "CFixtureLibraries", path: "Tests/CFixtureLibraries"),
    ]
)
