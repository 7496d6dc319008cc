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

    private var alphas: UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(start: start(ofPlane: Self.alphaPlane), count: grid.sampleCount)
    }

    /// Whether anyone could see that it is not opaque.
    var isSeenThrough: Bool {
        guard hasAlpha else { return false }
        let lacking = alphas.reduce(0) { $0 &+ Int(Self.nearlyOpaque &- min($1, Self.nearlyOpaque)) }
        return lacking > min(grid.sampleCount / Self.pixelsAnUnseenLevel, Self.mostUnseenLevels)
    }

    /// Drops the alpha. Each pixel keeps its own color, unless the mean color is to fill the part that a cut file lacks.
    mutating func makeOpaque(fillingGaps: Bool) {
        guard hasAlpha else { return }
        let alphas = alphas
        let coverage = alphas.reduce(0) { $0 &+ Int($1) }
        for plane in 0..<Self.alphaPlane {
            let levels = UnsafeMutableBufferPointer(start: start(ofPlane: plane), count: alphas.count)
            let mean = 255 * levels.reduce(0) { $0 &+ Int($1) } / max(coverage, 1)
            for index in alphas.indices where alphas[index] < .max {
                let (level, alpha) = (Int(levels[index]), Int(alphas[index]))
                let behind = fillingGaps || alpha == 0 ? mean : 255 * level / alpha
                levels[index] = UInt8(clamping: level + (behind * (255 - alpha) + 127) / 255)
            }
        }
        removeLast()
    }
}
