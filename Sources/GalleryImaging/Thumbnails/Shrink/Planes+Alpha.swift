import GalleryColor

/// For planes of red, green and blue times alpha, and alpha.
extension Planes {
    /// From this alpha on, what lies behind a pixel moves it by no more than 3 levels.
    static let nearlyOpaque: UInt8 = 252
    /// Below that, a picture may lack one level of alpha for so many pixels, and in all less than one whole pixel.
    private static let pixelsAnUnseenLevel: Int = 4096
    private static let mostUnseenLevels: Int = 200
    private static let alphaPlane: Int = 3

    var hasAlpha: Bool { count > Self.alphaPlane }

    /// Whether anyone could see that it is not opaque.
    var isSeenThrough: Bool {
        guard hasAlpha else { return false }
        let alphas = UnsafeBufferPointer(start: start(ofPlane: Self.alphaPlane), count: grid.sampleCount)
        let lacking = alphas.reduce(0) { $0 &+ Int(Self.nearlyOpaque &- min($1, Self.nearlyOpaque)) }
        return lacking > min(grid.sampleCount / Self.pixelsAnUnseenLevel, Self.mostUnseenLevels)
    }
}
