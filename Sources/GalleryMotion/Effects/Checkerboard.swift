import GalleryColor

/// A grid whose cells are filled where row + column is even. Its rows and columns animate together.
public struct Checkerboard: Hashable, Sendable, VectorAnimatable {
    /// The most rows, and the most columns.
    public static let largestCount: Int = 256

    /// The number of rows.
    public let rows: Int
    /// The number of columns.
    public let columns: Int

    /// Creates a grid. Both counts are clamped to 1...``largestCount``.
    public init(rows: Int, columns: Int) {
        self.rows = min(max(rows, 1), Self.largestCount)
        self.columns = min(max(columns, 1), Self.largestCount)
    }

    /// The rows and the columns as reals. Setting it truncates them.
    public var animatableVector: VectorPair<Double, Double> {
        get { VectorPair(Double(rows), Double(columns)) }
        set {
            var rows = 0
            var columns = 0
            rows.animatableVector = newValue.first
            columns.animatableVector = newValue.second
            self = Checkerboard(rows: rows, columns: columns)
        }
    }

    /// The cells where row + column is even, row by row.
    public func filledCells(in frame: VectorRect) -> [VectorRect] {
        growingCells(at: 0.5, in: frame).filter { $0.width > 0 }
    }

    /// The filled cells in `color`, over `background`.
    public func frame(in bounds: VectorRect, color: SRGBColor, background: SRGBColor? = nil) -> MotionFrame {
        MotionFrame(
            bounds: bounds, background: background,
            layers: [.init(coveredArea(at: 0.5, in: bounds), .fill(color))])
    }

    /// The grid as a transition: the even cells grow from their centers in the first half of `progress`, and
    /// the odd ones in the second.
    public func coveredArea(at progress: Double, in frame: VectorRect) -> VectorPath {
        guard !(progress >= 1) else { return VectorPath(frame) }
        return VectorPath(
            elements: growingCells(at: progress, in: frame).filter { $0.width > 0 }.flatMap {
                VectorPath($0).elements
            })
    }

    /// Every cell at its size for `progress`, which may be none.
    package func growingCells(at progress: Double, in frame: VectorRect) -> [VectorRect] {
        let width = frame.width / Double(columns)
        let height = frame.height / Double(rows)
        return (0..<rows * columns).map { index in
            let (row, column) = index.quotientAndRemainder(dividingBy: columns)
            let scale = (2 * progress - Double((row + column) % 2)).clamped(to: 0...1)
            return VectorRect(
                x: frame.x + (Double(column) + (1 - scale) / 2) * width,
                y: frame.y + (Double(row) + (1 - scale) / 2) * height,
                width: width * scale, height: height * scale)
        }
    }
}
