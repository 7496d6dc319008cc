// swift-tools-version: 6.0
import PackageDescription

// The header in CObservationRepair says why toolchains before 6.3 need that target.
#if compiler(<6.3)
    let repairs: [Target.Dependency] = [
        .target(name: "CObservationRepair", condition: .when(platforms: [.linux]))
    ]
#else
    let repairs: [Target.Dependency] = []
#endif

let package = Package(
    name: "gallerybg",
    platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9)],
    products: [
        .library(name: "GalleryColor", targets: ["GalleryColor"]),
        .library(name: "GalleryUI", targets: ["GalleryUI"]),
        .library(name: "GalleryImaging", targets: ["GalleryImaging"]),
        .library(name: "GalleryFoundation", targets: ["GalleryFoundation"]),
        .library(name: "GalleryMotion", targets: ["GalleryMotion"]),
        .library(name: "GalleryPreview", targets: ["GalleryPreview"]),
        // tools/packaging/link-library links this static library into the shared C library.
        .library(name: "GalleryInterface", type: .static, targets: ["GalleryInterface"]),
        .executable(name: "gallerybg", targets: ["gallerybg"]),
    ],
    targets: [
        .target(name: "GalleryColor", dependencies: repairs),
        .target(name: "GallerySystem", dependencies: ["GalleryColor", "CGalleryShims"]),
        .target(name: "GalleryCodecs", dependencies: ["GallerySystem"]),
        .target(name: "GalleryRecords", dependencies: ["GalleryColor"]),
        .target(name: "GalleryManifests", dependencies: ["GalleryRecords", "GallerySystem"]),
        .target(name: "GalleryImaging", dependencies: ["GalleryCodecs", "GalleryRecords"]),
        .target(name: "GalleryFoundation", dependencies: ["GalleryColor", "GalleryImaging"]),
        .target(name: "GalleryMotion", dependencies: ["GalleryColor"]),
        .target(name: "GalleryUI", dependencies: ["GalleryColor", "GalleryMotion"]),
        .target(
            name: "GalleryPreview", dependencies: ["GalleryImaging", "GalleryManifests", "GalleryMotion"],
            resources: ["gallerybg.js", "page.js", "grid.js", "zoom.js", "field.js", "page.css", "grid.css"]
                .map { .embedInCode("Web/" + $0) }),
        .target(name: "GalleryOptions", dependencies: ["GalleryImaging"]),
        .target(name: "GalleryInterface", dependencies: ["GalleryOptions", "CGalleryInterface"]),
        .target(name: "GalleryCommands", dependencies: ["GalleryOptions", "GalleryPreview"]),
        .executableTarget(name: "gallerybg", dependencies: ["GalleryCommands"]),

        .target(
            name: "CGalleryShims", dependencies: ["CLibJPEG", "CLibPNG"],
            linkerSettings: [.linkedLibrary("jpeg"), .linkedLibrary("png"), .linkedLibrary("z")]),
        .target(name: "CObservationRepair"),
        .target(name: "CGalleryInterface", exclude: ["exports.map"]),
        .systemLibrary(
            name: "CLibJPEG", pkgConfig: "libjpeg", providers: [.apt(["libjpeg-dev"]), .brew(["jpeg-turbo"])]),
        .systemLibrary(
            name: "CLibPNG", pkgConfig: "libpng", providers: [.apt(["libpng-dev"]), .brew(["libpng"])]),

        .testTarget(
            name: "GalleryTests",
            dependencies: ["GalleryCommands", "GalleryFoundation", "gallerybg", "CFixtureLibraries"],
            exclude: ["Compatibility/Released", "Compatibility/Golden"]),
        .systemLibrary(name: "CFixtureLibraries", path: "Tests/CFixtureLibraries"),
    ]
)
