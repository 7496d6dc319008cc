import GalleryColor
import GalleryImaging

/// A picture's colors on a coarse grid, which tell a new export of it from a different picture.
struct Look {
    /// The largest `distance`, in sRGB levels, for an export at another size or quality, and for a retouch.
    private static let sameDistance: Double = 3
    private static let retouchedDistance: Double = 12
    /// The least correlation between the light and dark patterns of two edits of one picture. The pattern
    /// survives a change of exposure, of white balance, or to black and white.
    private static let leastCorrelation: Double = 0.85
    /// How much red, green and blue each add to lightness, as in Rec. 601.
    private static let lumaWeights: SIMD3<Double> = [0.299, 0.587, 0.114]

    private let cells: [SIMD3<Double>]
    /// How much lighter each cell is than the mean.
    private let pattern: [Double]

    /// Takes the colors from the picture's placeholder, which is public anyway.
    init?(of picture: PublishedPicture) {
        let analyzer = GalleryAnalyzer(options: MeasureOptions(include: [.ambient]))
        guard let text = picture.placeholder?.split(separator: ",").last, let bytes = Base64.bytes(text),
            let grid = try? analyzer.analyze(bytes: bytes).ambient
        else { return nil }
        cells = grid.colors.map(\.levels)
        let lights = cells.map { ($0 * Self.lumaWeights).sum() }
        let mean = lights.reduce(0, +) / Double(lights.count)
        pattern = lights.map { $0 - mean }
    }

    /// The root mean square difference between the two grids, in sRGB levels.
    func distance(to other: Look) -> Double {
        let squares = zip(cells, other.cells).reduce(0) { $0 + (($1.0 - $1.1) * ($1.0 - $1.1)).sum() }
        return (squares / Double(3 * cells.count)).squareRoot()
    }

    func isSame(as other: Look) -> Bool { distance(to: other) <= Self.sameDistance }

    func mayBeEdit(of other: Look) -> Bool {
        func product(_ first: [Double], _ second: [Double]) -> Double {
            zip(first, second).map(*).reduce(0, +)
        }
        let spread = (product(pattern, pattern) * product(other.pattern, other.pattern)).squareRoot()
        let isAlike = spread > 1 && product(pattern, other.pattern) >= Self.leastCorrelation * spread
        return isAlike || distance(to: other) <= Self.retouchedDistance
    }
}
