import Foundation

/// Runs the encoders that make fixtures in formats too involved to write by hand.
enum Tool {
    struct Failure: Error, CustomStringConvertible { let description: String }

    static func path(of name: String) -> String? {
        (ProcessInfo.processInfo.environment["PATH"] ?? "").split(separator: ":").map { "\($0)/\(name)" }
            .first(where: FileManager.default.isExecutableFile)
    }

    /// Whether each tool can encode. They load their codecs as plug-ins, so being installed is not enough.
    private static let encodes: [String: Bool] = [
        "heif-enc": "heif-enc -p preset=ultrafast a.png -o a.heic", "avifenc": "avifenc a.png a.avif",
    ].mapValues { (try? convert(["a.png": Picture.flat(9, 9, 9, size: 64).png()], $0)) != nil }

    static func works(_ name: String) -> Bool { path(of: name) != nil && encodes[name] ?? true }

    /// Runs `command` in a folder that holds `files`, and returns the file that its last word names.
    /// A ">" before that word redirects standard output to the file.
    static func convert(_ files: KeyValuePairs<String, [UInt8]>, _ command: String) throws -> [UInt8] {
        let folder = try Folder(files)
        let words = command.split(separator: " ").map(String.init)
        let process = Process()
        guard let executable = path(of: words[0]) else {
            throw Failure(description: "\(words[0]) is not installed")
        }
        process.executableURL = URL(fileURLWithPath: executable)
        process.arguments = Array(words.dropFirst().prefix { $0 != ">" })
        process.currentDirectoryURL = URL(fileURLWithPath: folder.path)
        (process.standardOutput, process.standardError) = (FileHandle.nullDevice, FileHandle.nullDevice)
        if words.contains(">") {
            process.standardOutput = FileHandle(
                forWritingAtPath: try folder.write(words[words.count - 1], [UInt8]()))
        }
        try process.run()
        process.waitUntilExit()
        guard process.terminationStatus == 0 else { throw Failure(description: "\(command) failed") }
        return try folder.bytes(words[words.count - 1])
    }
}
