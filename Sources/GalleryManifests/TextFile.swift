import GalleryColor
import GalleryRecords
import GallerySystem

#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// Reads the files that people edit.
package enum TextFile {
    /// Why a file cannot be used.
    package struct Failure: Error, CustomStringConvertible {
        package let description: String

        package init(_ path: ImagePath, _ cause: String) { description = "\(path.forTerminal): \(cause)" }
    }

    /// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. A pipe must have UTF-8.
    package static func contents(of path: ImagePath) throws(Failure) -> String {
        let text: String?
        do {
            text = try decode(path)
        } catch {
            throw Failure(path, error.description)
        }
        // Excel's plain "CSV" is in the system's code page, which the file does not identify.
        guard let text else {
            let advice = path.fileExtension == "csv" ? ", which Excel calls \"CSV UTF-8\"" : ""
            throw Failure(path, "the file is not UTF-8; save it as UTF-8" + advice)
        }
        // Swift 6.0's Foundation leaves the byte-order mark of UTF-8 in the text.
        return text.unicodeScalars.first == "\u{feff}" ? String(text.unicodeScalars.dropFirst()) : text
    }

    private static func decode(_ path: ImagePath) throws(SystemError) -> String? {
        let file = try OpenFile(reading: path)
        let status = try file.status()
        guard status.size <= OpenFile.mostBytesHeld else { throw .tooLarge }
        // Foundation opens neither a pipe nor a name that is not UTF-8.
        guard status.kind == .regular, path.hexUnlessText == nil else {
            return String(data: Data(try file.readAll()), encoding: .utf8)
        }
        var encoding = String.Encoding.utf8
        // The path starts with "./", or Foundation would expand a leading tilde.
        return try? String(
            contentsOfFile: ImagePath(".").appending(path).description, usedEncoding: &encoding)
    }
}
