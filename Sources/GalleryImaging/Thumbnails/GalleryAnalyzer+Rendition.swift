import GalleryColor
import GallerySystem

extension ThumbnailSpec {
    /// The longer sides that a picture can be shown with.
    package static let shownSides: ClosedRange<Int> = 1...8192
    package static let defaultShownSide: Int = 2048

    /// One that stands in for the original, and holds no metadata.
    package static func rendition(longerSide: Int) -> ThumbnailSpec {
        var spec = ThumbnailSpec(.longerSide(min(longerSide, shownSides.upperBound)))
        spec.encoding.isRendition = true
        spec.encoding.isCompact = true
        spec.includesPlaceholder = true
        return spec
    }
}

extension GalleryAnalyzer {
    /// A file's picture as any browser can show it: upright, in sRGB, with no metadata, as JPEG or else as PNG if it has
    /// transparency.
    ///
    /// It is shrunk if need be so that neither side is longer than `longestSide`, which is clamped to 1...8192. The part
    /// that a cut file lacks has the color of the rest, or is clear if the picture has transparency.
    public func rendition(of file: ImagePath, longestSide: Int = 2048) throws(ImageError) -> Thumbnail {
        do {
            return try ResourceGate.shared.run { () throws(ImageError) in
                let image = try OpenImage(.file(file), limits)
                return try image.thumbnails([.rendition(longerSide: longestSide)])[0]
            }
        } catch {
            throw error.at(file)
        }
    }
}
