import GalleryColor

/// What a decoder knows before it touches a pixel.
package struct ImageHeader {
    /// The size as stored, before the orientation applies.
    package var width: Int
    package var height: Int
    package var orientation: Orientation = .upright
    package var color: SourceColor = .srgb
    package var warnings: [ImageWarning] = []
    /// The factors, from the least, by which a survey can also deliver the picture shrunk, for little more work.
    package var surveyShrinks: [Int] = []

    /// The size that a drawing says it has, which need not be the one that it is drawn at.
    package var statedSize: (width: Int, height: Int)?
    /// Whether the pixels are a preview that stands for the file's real picture.
    package var isPreview: Bool = false

    package var area: PixelArea { PixelArea(x: 0..<width, y: 0..<height) }
    package var uprightSize: (width: Int, height: Int) { orientation.size(width: width, height: height) }
}
