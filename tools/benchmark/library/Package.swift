// swift-tools-version: 6.0
import PackageDescription

// A package of its own, so that it calls the library as an app does.
let package = Package(
    name: "LibraryBenchmark",
    platforms: [.macOS(.v14)],
    dependencies: [.package(name: "gallerybg", path: "../../..")],
    targets: [
        .executableTarget(
            name: "LibraryBenchmark",
            dependencies: [
                .product(name: "GalleryColor", package: "gallerybg"),
                .product(name: "GalleryMotion", package: "gallerybg"),
            ],
            path: "Sources")
    ]
)
