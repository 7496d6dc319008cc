import GalleryColor

/// Something that a gallery's owner should hear of, while the work goes on.
package enum Notice: Sendable {
    case remark(String)
    /// Part of the work was not done.
    case failure(String)
    /// The error or the warnings of a record that was just measured.
    case problems(of: ImageRecord)
}

/// Why the work on a gallery has stopped.
package struct GalleryFailure: Error, CustomStringConvertible {
    /// One for each thing at fault.
    package let lines: [String]

    package var description: String { lines.joined(separator: "\n") }
}

extension GalleryFailure {
    init(_ line: String) { self.init(lines: [line]) }
}
