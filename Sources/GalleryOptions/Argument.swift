import GalleryColor

/// A word of the command line. It may name a file, so it is bytes rather than text.
package typealias Argument = ImagePath

extension Argument {
    /// Throws if an output file has another extension, since it may well be an input named by mistake.
    package func requireExtension(_ allowed: String...) throws(UsageError) {
        guard let name = fileExtension, !allowed.contains(name) else { return }
        throw UsageError(
            "-o takes a \(allowed.map { "." + $0 }.joined(separator: " or ")) file here, not '\(self)'")
    }
}
