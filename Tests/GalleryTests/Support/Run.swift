import Foundation
import GalleryColor
import GalleryImaging
import GalleryManifests
import GallerySystem

@testable import GalleryCommands

/// One run of the command line, in process.
struct Run {
    let status: Int32
    let outputBytes: [UInt8]
    let errors: String

    /// In `arguments`, `@` stands for the folder's path and a slash. The output shows that path as `@` too.
    init(_ arguments: [String], in folder: Folder? = nil, input: [UInt8] = [], output: String? = nil) throws {
        let streams = try Folder(["in": input])
        func open(_ path: String) -> OpenFile {
            OpenFile(descriptor: Foundation.open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600))
        }
        let console = Console(
            input: open(streams["in"]), output: open(output ?? streams["out"]), errors: open(streams["err"]),
            variable: { _ in nil })
        let prefix = folder?[""] ?? "@"
        status =
            Program.run(
                arguments.map { ImagePath($0.replacingOccurrences(of: "@", with: prefix)) }, console: console
            ).rawValue
        outputBytes = output == nil ? try streams.bytes("out") : []
        errors = try streams.text("err").replacingOccurrences(of: prefix, with: "@")
        self.output = String(decoding: outputBytes, as: UTF8.self).replacingOccurrences(of: prefix, with: "@")
    }

    init(_ line: String, in folder: Folder? = nil, input: String = "") throws {
        try self.init(line.split(separator: " ").map(String.init), in: folder, input: Array(input.utf8))
    }

    let output: String

    var lines: [String] { output.split(separator: "\n").map(String.init) }

    func records() throws -> [ImageRecord] {
        try lines.map { try JSONDecoder().decode(ImageRecord.self, from: Data($0.utf8)) }
    }
}

extension SavedRecords {
    init(bytes: [UInt8]) throws { try self.init(text: String(decoding: bytes, as: UTF8.self)) }
}
