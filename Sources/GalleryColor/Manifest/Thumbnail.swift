/// A small version of a picture: upright, color-managed, and with no metadata except any requested credits.
public struct Thumbnail: Hashable, Sendable {
    /// A file format for thumbnails. Later releases may add more.
    public struct Format: RawRepresentable, Hashable, Sendable, Codable {
        /// The name as it appears in a record.
        public let rawValue: String

        /// Creates a format from its name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// JPEG. A picture with transparency becomes a PNG instead, unless it is given a backdrop.
        public static let jpeg = Format(rawValue: "jpeg")
        /// PNG, which loses nothing.
        public static let png = Format(rawValue: "png")
        /// Lossy WebP.
        public static let webP = Format(rawValue: "webp")
        /// Lossy AVIF.
        public static let avif = Format(rawValue: "avif")

        /// The media type, such as `image/jpeg`.
        public var mediaType: String { "image/" + rawValue }
        /// The file extension, such as `jpg`.
        public var fileExtension: String { self == .jpeg ? "jpg" : rawValue }
    }

    /// The width in pixels.
    public let width: Int
    /// The height in pixels.
    public let height: Int
    /// The file format.
    public let format: Format
    /// The encoded file. It is empty where there is a ``path`` instead.
    public package(set) var data: [UInt8] = []
    /// Where it was written, if there was a folder for thumbnails.
    public package(set) var path: ImagePath?

    /// Whether some pixel is not opaque. A manifest does not keep it.
    package var hasAlpha: Bool = false
    /// A tiny version as a `data:` URL, if that was asked for. A manifest does not keep it.
    package var placeholder: String?

    package init(width: Int, height: Int, format: Format) {
        self.width = width
        self.height = height
        self.format = format
    }
}

extension Thumbnail {
    var fields: FieldValue {
        FieldValue(object: [
            "width": FieldValue(width), "height": FieldValue(height), "format": .text(format.rawValue),
            "path": path.map { .text($0.description) },
        ])
    }

    init(fields: FieldValue) throws {
        self.init(
            width: try fields["width"].asCount(), height: try fields["height"].asCount(),
            format: Format(rawValue: try fields["format"].asText()))
        path = try? ImagePath(fields["path"].asText())
    }
}
