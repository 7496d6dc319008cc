import GalleryColor
import GalleryImaging

/// A picture at a glance, which tells a new export of it from another picture.
struct Look {
    /// In levels. Another size or quality stays within the first, and a light retouch within the second.
    private static let sameDistance: Double = 3
    private static let retouchedDistance: Double = 12
    /// Of the pattern of light and dark, which outlasts a change of exposure, of white balance, or to black and white.
    private static let leastCorrelation: Double = 0.85
    /// How much red, green and blue each add to lightness, as in Rec. 601.
    private static let lumaWeights: SIMD3<Double> = [0.299, 0.587, 0.114]

    private let cells: [SIMD3<Double>]
    /// How much lighter each cell is than the mean.
    private let pattern: [Double]

    /// It is taken from the placeholder, which is public.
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

    /// The root mean square of the difference, in levels.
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
