import GalleryColor

/// A picture as any browser can show it: upright, in sRGB, with no metadata, as JPEG or else as PNG if it
/// has transparency.
public struct Rendition: Hashable, Sendable {
    /// The sizes that a page's pictures can have.
    package static let sides: ClosedRange<Int> = 1...8192

    package let thumbnail: Thumbnail
    /// A tiny copy as a `data:` URL.
    package let placeholder: String?

    /// The width in pixels.
    public var width: Int { thumbnail.width }
    /// The height in pixels.
    public var height: Int { thumbnail.height }
    /// `image/jpeg` or `image/png`.
    public var mediaType: String { thumbnail.format.mediaType }
    /// The encoded file.
    public var bytes: [UInt8] { thumbnail.data }
}

extension GalleryAnalyzer {
    /// A file's picture, shrunk if need be so that neither side is longer than `longestSide`, which is clamped
    /// to 1...8192. The part that a cut file lacks has the color of the rest, or is clear if the picture has
    /// transparency.
    public func rendition(of file: ImagePath, longestSide: Int = 2048) throws(ImageError) -> Rendition {
        var analyzer = GalleryAnalyzer(maxPixels: maxPixels)
        analyzer.request.isMeasured = false
        analyzer.thumbnails = .embedded(longerSide: min(longestSide, Rendition.sides.upperBound))
        let analysis = analyzer.analysis(of: .file(file))
        return Rendition(
            thumbnail: try analysis.record.orThrow().thumbnails[0], placeholder: analysis.placeholder)
    }
}
