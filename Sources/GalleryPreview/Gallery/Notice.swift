import GalleryColor

/// A message for a gallery's owner that does not stop the work.
package enum Notice: Sendable {
    case remark(String)
    /// Part of the work was not done.
    case failure(String)
    /// The error or the warnings of a record that was just measured.
    case problems(of: ImageRecord)
}

/// Why the work on a gallery has stopped.
package struct GalleryFailure: Error, CustomStringConvertible {
    /// One message for each fault.
    package let lines: [String]

    package var description: String { lines.joined(separator: "\n") }
}

extension GalleryFailure {
    init(_ line: String) { self.init(lines: [line]) }
}
