import GalleryCodecs
import GalleryColor
import GallerySystem

/// An open input, and what can be read from it without a decoder. It is for one thread at a time.
package final class ImageFile {
    /// Retained so that the bytes of an in-memory input stay alive.
    let input: ImageInput
    let source: ByteSource
    /// The readers that have run on the file so far, including any that failed.
    var route = Route()
    private var knownMetadata: PictureMetadata?

    /// Once `cancellation` is requested, everything that reads the file fails.
    package init(_ input: ImageInput, cancellation: Cancellation? = nil) throws(ImageError) {
        try cancellation?.check()
        self.input = input
        source = try input.makeSource()
        source.cancellation = cancellation
    }

    package var path: ImagePath { input.path }

    /// The state of the file now, or nil for an input that has no path.
    package var status: FileStatus? { source.fileStatus }

    /// What the file and its sidecars say about its picture. It is read once.
    package func metadata() throws(ImageError) -> PictureMetadata {
        if case .pixels = input { return PictureMetadata() }
        if let knownMetadata { return knownMetadata }
        let sidecars = status == nil ? [] : try Sidecar.all(beside: path)
        let metadata = try source.checked { () throws(ImageError) in
            try PictureMetadata(source: source, path: path, sidecars: sidecars)
        }
        knownMetadata = metadata
        return metadata
    }

    /// A fingerprint of the whole content.
    package func fingerprint() throws(ImageError) -> String {
        let content = try source.checked { () throws(ImageError) in Fingerprint(of: source).text }
        guard case .pixels(_, let pixels) = input else { return content }
        // The same bytes are another picture in another shape or color space.
        return Fingerprint("\(content) \(pixels.key)".utf8).text
    }

    /// The format of a file's content.
    package static func format(at path: ImagePath) throws(ImageError) -> ImageFormat? {
        try ResourceGate.shared.run { () throws(ImageError) in
            let source = try ByteSource(path: path)
            return try source.checked { () throws(ImageError) in ImageFormat.recognize(source) }
        }
    }
}
