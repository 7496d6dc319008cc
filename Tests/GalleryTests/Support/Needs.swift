import Foundation
import GalleryImaging
import GallerySystem
import Testing

/// The reference data that may lie beside a checkout.
enum SharedData {
    static let folder = packageRoot.appendingPathComponent("../shared/testdata")

    static func load<Value: Decodable>(_ name: String) throws -> Value {
        try JSONDecoder().decode(Value.self, from: Data(contentsOf: folder.appendingPathComponent(name)))
    }
}

let packageRoot = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../..").standardized

/// These traits skip a test visibly when something optional is absent.
/// CI forbids skips, so there the test runs and fails.
extension Trait where Self == ConditionTrait {
    private static var forbidsSkips: Bool { ProcessInfo.processInfo.environment["GALLERYBG_NO_SKIPS"] == "1" }

    static func needs(_ libraries: OptionalLibrary..., tools: String...) -> Self {
        let isMet = libraries.allSatisfy(\.isAvailable) && tools.allSatisfy(Tool.works)
        return .enabled(
            if: forbidsSkips || isMet, "needs \((libraries.map(\.name) + tools).joined(separator: ", "))")
    }

    static var needsReferenceHashes: Self {
        .enabled(
            if: forbidsSkips || ReferenceHashes.isAvailable,
            "needs the Python packages of tools/requirements.txt")
    }

    /// For tests that need `/dev/full`, the options of Linux's `script`, or file names that are not UTF-8.
    static var needsLinux: Self {
        #if os(Linux)
            .enabled(if: true)
        #else
            .disabled("needs Linux")
        #endif
    }

    static var needsSharedData: Self {
        .enabled(
            if: FileManager.default.fileExists(atPath: SharedData.folder.path),
            "needs ../shared/testdata")
    }
}
