import GalleryColor
import GallerySystem

extension ThumbnailSpec {
    /// The longer sides that a picture can be shown with.
    package static let shownSides: ClosedRange<Int> = 1...8192
    package static let defaultShownSide: Int = 2048

    /// The spec of a thumbnail that is shown in place of the original. It holds no metadata.
    package static func rendition(longerSide: Int) -> ThumbnailSpec {
        var spec = ThumbnailSpec(.longerSide(min(longerSide, shownSides.upperBound)))
        spec.encoding.isRendition = true
        spec.encoding.isCompact = true
        spec.includesPlaceholder = true
        return spec
    }
}

extension GalleryAnalyzer {
    /// A file's picture as any browser can show it: upright, in sRGB and with no metadata. It is a JPEG, or a
    /// PNG if it has transparency.
    ///
    /// It is shrunk if needed so that no side exceeds `longestSide`, which is clamped to 1...8192. A
    /// truncated file's missing part gets the color of the rest, or is clear if there is transparency.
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
