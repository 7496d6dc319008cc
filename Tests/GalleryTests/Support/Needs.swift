import Foundation
import GalleryImaging
import Testing

/// The reference data that may lie beside a checkout.
enum SharedData {
    static let folder = packageRoot.appendingPathComponent("../shared/testdata")

    static func load<Value: Decodable>(_ name: String) throws -> Value {
        try JSONDecoder().decode(Value.self, from: Data(contentsOf: folder.appendingPathComponent(name)))
    }
}

let packageRoot = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../..").standardized

/// These traits skip a test visibly when something optional is absent. In CI they let it run and fail.
extension Trait where Self == ConditionTrait {
    private static var isCI: Bool { ProcessInfo.processInfo.environment["CI"] == "true" }

    static func needs(_ libraries: OptionalLibrary..., tools: String...) -> Self {
        let isMet = libraries.allSatisfy(\.isAvailable) && tools.allSatisfy { Tool.path(of: $0) != nil }
        return .enabled(
            if: isCI || isMet, "needs \((libraries.map(\.rawValue) + tools).joined(separator: ", "))")
    }

    static var needsSharedData: Self {
        .enabled(
            if: isCI || FileManager.default.fileExists(atPath: SharedData.folder.path),
            "needs ../shared/testdata")
    }
}
