import GalleryColor

/// What a decoder knows before it touches a pixel.
package struct ImageHeader {
    /// The size as stored, before the orientation applies.
    package var width: Int
    package var height: Int
    package var orientation: Orientation = .upright
    package var color: SourceColor = .srgb
    package var warnings: [ImageWarning] = []
    /// Whether `decode` can shrink by 2, 4 or 8 as it goes.
    package var canShrink: Bool = false
    /// Whether a survey takes a large part of the time that a full decode does.
    package var isCostlyToSurvey: Bool = false

    package var area: PixelArea { PixelArea(x: 0..<width, y: 0..<height) }
    package var uprightSize: (width: Int, height: Int) { orientation.size(width: width, height: height) }
}
