/// The saved colors of a gallery, as `gallerybg analyze --format json` writes them.
public struct GalleryManifest: Hashable, Sendable {
    /// The format version that this release writes, and the newest that it reads.
    public static let version: Int = 1

    /// The method that gave the colors.
    public var method: ColorMethod
    /// One record a page, in order.
    public var images: [ImageRecord]

    /// Creates a manifest.
    public init(method: ColorMethod = .mean, images: [ImageRecord]) {
        self.method = method
        self.images = images
    }

    /// Why a manifest of this format version cannot be read, or nil if it can.
    package static func problem(withVersion found: Int) -> String? {
        guard !(1...version).contains(found) else { return nil }
        let cause = found > version ? "is newer than this release reads; upgrade gallerybg" : "is unknown"
        return "manifest format version \(found) \(cause)"
    }

    /// One color a page, ready for a ``BackgroundCalculator``.
    public var colors: [SRGBColor?] { images.map(\.color) }
}

extension GalleryManifest: Codable {
    private enum Key: String, CodingKey { case version, method, images }

    /// Decodes a manifest. Throws a `DecodingError` that names the version if a later release wrote it.
    public init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: Key.self)
        let version = try fields.decode(Int.self, forKey: .version)
        if let problem = Self.problem(withVersion: version) {
            throw DecodingError.dataCorruptedError(forKey: .version, in: fields, debugDescription: problem)
        }
        method = try fields.decodeIfPresent(ColorMethod.self, forKey: .method) ?? .mean
        images = try fields.decode([ImageRecord].self, forKey: .images)
    }

    /// Encodes the manifest in the current format version.
    public func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: Key.self)
        try fields.encode(Self.version, forKey: .version)
        try fields.encode(method, forKey: .method)
        try fields.encode(images, forKey: .images)
    }
}
