import Foundation

/// A temporary folder, removed with its last reference.
final class Folder: Sendable {
    let path = NSTemporaryDirectory() + "gallerybg-test-" + UUID().uuidString

    init(_ files: KeyValuePairs<String, [UInt8]> = [:]) throws {
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
        for (name, bytes) in files { try write(name, bytes) }
    }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    subscript(name: String) -> String { path + "/" + name }

    @discardableResult
    func write(_ name: String, _ bytes: some Sequence<UInt8>) throws -> String {
        let file = URL(fileURLWithPath: self[name])
        try FileManager.default.createDirectory(
            at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: file)
        return self[name]
    }

    func remove(_ name: String) throws { try FileManager.default.removeItem(atPath: self[name]) }

    func move(_ name: String, to other: String) throws {
        try FileManager.default.moveItem(atPath: self[name], toPath: self[other])
    }

    func has(_ name: String) -> Bool { FileManager.default.fileExists(atPath: self[name]) }

    /// The contents of every file below a folder, keyed by relative path.
    func files(in name: String) throws -> [String: [UInt8]] {
        let paths = try FileManager.default.subpathsOfDirectory(atPath: self[name])
        return Dictionary(
            uniqueKeysWithValues: paths.compactMap { path in
                (try? bytes("\(name)/\(path)")).map { (path, $0) }
            })
    }

    /// The link of each picture on a site's page, keyed by the picture's color.
    func links(in page: String) throws -> [String: String] {
        let figures = try text(page).matches(of: /data-color="(#\w+)" data-link="([^"]+)"/)
        return Dictionary(figures.map { (String($0.1), String($0.2)) }) { first, _ in first }
    }

    func bytes(_ name: String) throws -> [UInt8] {
        Array(try Data(contentsOf: URL(fileURLWithPath: self[name])))
    }

    func text(_ name: String) throws -> String { String(decoding: try bytes(name), as: UTF8.self) }
}
