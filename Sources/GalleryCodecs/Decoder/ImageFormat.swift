import GalleryColor
import GallerySystem

/// An image format, which is recognized by its content.
///
/// Invariant: it never changes, and `decoder` is only a type.
package struct ImageFormat: @unchecked Sendable {
    /// Every format. The first to match a file's content wins.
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
    /// Whether folder scans and the libraries accept it by default. A new format must not be a default, so
    /// that an upgrade makes no site publish more and no server accept more.
    package var isDefault: Bool = true
    let decoder: any FileDecoder.Type
    /// Finds the title, the artist and the like, if the format can hold them.
    var findMetadata: (@Sendable (inout StoredMetadata, ByteSource) -> Void)?
    let matches: @Sendable (Signature) -> Bool

    /// Whether `ids` includes this format. Nil stands for the default formats.
    package func isAmong(_ ids: Set<String>?) -> Bool { ids?.contains(id) ?? isDefault }

    package static func named(byExtension name: String) -> ImageFormat? {
        all.first { $0.extensions.contains(name) }
    }

    package static func recognize(_ source: ByteSource) -> ImageFormat? {
        let signature = Signature(source: source)
        return all.first { $0.matches(signature) }
    }

    /// Picks the decoder by the content, and reads the header.
    package static func open(_ source: ByteSource, limits: ImageLimits)
        throws(ImageError) -> (format: ImageFormat, decoder: any ImageDecoder)
    {
        guard let format = recognize(source) else { throw Signature(source: source).refusal }
        guard format.isAmong(limits.formats) else {
            throw ImageError(
                .unsupported,
                "\(format.title) is not among the formats to read; add \(format.id) to the option 'formats'")
        }
        try format.library?.require(for: "read \(format.title)")
        return (format, try format.decoder.init(source: source, limits: limits))
    }
}
