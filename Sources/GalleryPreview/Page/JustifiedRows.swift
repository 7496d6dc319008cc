/// Breaks pictures into rows that fill the window's width, each of one height.
///
/// The rows are worked out here and not by the browser, so that no picture moves when a later one arrives.
struct JustifiedRows {
    struct Cell {
        /// The cell's share of the row's width, not counting the gaps.
        let share: Double
        let gaps: Int
    }

    /// A row's ideal width over its height, on a phone, a tablet and a desktop, by the names in `grid.css`.
    static let lengths: [(name: String, length: Double)] = [("s", 2.5), ("m", 3.8), ("l", 5)]
    /// A picture with an aspect ratio outside this range is cropped, or it would be a hairline.
    static let ratios: ClosedRange<Double> = 0.25...12
    /// The last row fills the width too, unless that would make it over this many times the usual height.
    private static let mostStretch: Double = 1.35

    private(set) var cells: [Cell] = []

    /// Chooses the breaks that bring the rows' aspect ratios, all together, nearest to `length`.
    init(ratios: [Double], length: Double) {
        var costs = [0.0]
        var starts = [0]
        for end in ratios.indices.map({ $0 + 1 }) {
            var best = (cost: Double.infinity, start: 0)
            var sum = 0.0
            for start in (0..<end).reversed() {
                sum += ratios[start]
                let misfit = max(sum / length, length / sum) - 1
                // A short last row is left unfilled, which costs less than stretching it would.
                let isOpen = end == ratios.count && sum * Self.mostStretch < length
                let cost = costs[start] + (isOpen ? 0.5 * (1 - sum / length) : misfit * misfit)
                if cost < best.cost { best = (cost, start) }
                if sum > 2 * length { break }
            }
            costs.append(best.cost)
            starts.append(best.start)
        }
        var end = ratios.count
        while end > 0 {
            let row = ratios[starts[end]..<end]
            let sum = row.reduce(0, +)
            // A single row may be twice as high, so that an album of one picture does not look tiny.
            let usual = row.count == ratios.count ? length / 2 : length
            let whole = end == ratios.count && sum * Self.mostStretch < usual ? usual : sum
            cells += row.reversed().map { Cell(share: $0 / whole, gaps: row.count - 1) }
            end = row.startIndex
        }
        cells.reverse()
    }
}
