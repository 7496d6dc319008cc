import GalleryColor

/// Transparency checks for planes of premultiplied RGBA.
extension Planes {
    /// From this alpha on, what lies behind a pixel moves it by no more than 3 levels.
    static let nearlyOpaque: UInt8 = 252
    /// Alpha below `nearlyOpaque` goes unseen if the total shortfall is at most one level for this many
    /// pixels, and at most `mostUnseenLevels`, which is less than one whole pixel.
    private static let pixelsAnUnseenLevel: Int = 4096
    private static let mostUnseenLevels: Int = 200
    private static let alphaPlane: Int = 3

    var hasAlpha: Bool { count > Self.alphaPlane }

    /// Whether the planes have enough transparency to be noticed.
    var isSeenThrough: Bool {
        guard hasAlpha else { return false }
        let alphas = UnsafeBufferPointer(start: start(ofPlane: Self.alphaPlane), count: grid.sampleCount)
        let lacking = alphas.reduce(0) { $0 &+ Int(Self.nearlyOpaque &- min($1, Self.nearlyOpaque)) }
        return lacking > min(grid.sampleCount / Self.pixelsAnUnseenLevel, Self.mostUnseenLevels)
    }
}
