import GalleryColor
import GallerySystem

/// An image format that is recognized by its content, whether or not it is read.
///
/// Invariant: it never changes, and `decoder` is only a type.
package struct ImageFormat: @unchecked Sendable {
    /// Every recognized format. The first to match a file's content wins.
    package static let all: [ImageFormat] = [
        .jpeg, .png, .webP, .cameraRaw, .avif, .heic, .gif, .tiff, .bmp, .jpegXL, .jpeg2000, .photoshop,
        .icon, .svg,
    ]

    /// The name in a record's `format` field, which never changes.
    package let id: String
    /// The name that people know, such as "JPEG XL".
    package let title: String
    /// The file extensions, in lower case.
    package let extensions: [String]
    /// The library that reading the format takes, if it is not built in.
    package var library: OptionalLibrary?
    var decoder: (any ImageDecoder.Type)?
    /// Finds the title, the artist and the like, if the format can hold them.
    var findMetadata: (@Sendable (inout PictureMetadata, ByteSource) -> Void)?
    let matches: @Sendable (Signature) -> Bool

    /// Whether the format is read at all, given its library.
    package var isRead: Bool { decoder != nil }

    package static func named(byExtension name: String) -> ImageFormat? {
        all.first { $0.extensions.contains(name) }
    }

    package static func recognize(_ source: ByteSource) -> ImageFormat? {
        let signature = Signature(source: source)
        return all.first { $0.matches(signature) }
    }

    /// Picks the decoder by the content, and reads the header.
    package static func open(_ source: ByteSource, limits: ImageLimits) throws(ImageError) -> (
        format: ImageFormat, decoder: any ImageDecoder
    ) {
        guard let format = recognize(source) else {
            throw ImageError(.notAnImage, Signature(source: source).explanation)
        }
        guard let decoder = format.decoder else {
            throw ImageError(.unsupported, "\(format.title) is not read; convert it to JPEG or PNG")
        }
        try format.library?.require(for: "read \(format.title)")
        return (format, try decoder.init(source: source, limits: limits))
    }
}
