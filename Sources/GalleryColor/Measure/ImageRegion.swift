/// A part of the upright picture. It always holds at least one pixel.
public struct ImageRegion: Hashable, Sendable, LosslessStringConvertible {
    private enum Side: String { case top, bottom, left, right, edges }

    private enum Form: Hashable {
        case side(Side)
        case rectangle(x: Double, y: Double, width: Double, height: Double)
    }

    private let form: Form

    /// The whole picture.
    public static let whole = ImageRegion(form: .rectangle(x: 0, y: 0, width: 1, height: 1))
    /// The top tenth.
    public static let top = ImageRegion(form: .side(.top))
    /// The bottom tenth.
    public static let bottom = ImageRegion(form: .side(.bottom))
    /// The left tenth.
    public static let left = ImageRegion(form: .side(.left))
    /// The right tenth.
    public static let right = ImageRegion(form: .side(.right))
    /// A frame a tenth deep along all four sides, in which each corner counts once.
    public static let edges = ImageRegion(form: .side(.edges))

    private init(form: Form) { self.form = form }

    /// A rectangle in fractions of the picture, from its top left corner. It holds the pixels whose centers
    /// it covers. Nil if it has no area, or reaches outside 0...1.
    public init?(x: Double, y: Double, width: Double, height: Double) {
        // The allowance lets sums such as 0.7 + 0.1 + 0.2 count as 1.
        guard x >= 0, y >= 0, width > 0, height > 0, max(x + width, y + height) <= 1 + 1e-9 else {
            return nil
        }
        form = .rectangle(x: x, y: y, width: width, height: height)
    }

    /// Reads `top`, `bottom`, `left`, `right`, `edges`, or `X,Y,W,H`.
    public init?(_ text: String) {
        let numbers = text.split(separator: ",", omittingEmptySubsequences: false).map {
            Double($0.trimmed) ?? .nan
        }
        if let side = Side(rawValue: text.lowercased()) {
            self.init(form: .side(side))
        } else if numbers.count == 4 {
            self.init(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
        } else {
            return nil
        }
    }

    /// The text that reads back as this region.
    public var description: String {
        switch form {
        case .side(let side): side.rawValue
        case .rectangle(let x, let y, let width, let height):
            [x, y, width, height].map(\.compactText).joined(separator: ",")
        }
    }

    /// Rectangles that do not overlap, in the pixels of a stored image that `orientation` turns upright.
    package func areas(width: Int, height: Int, orientation: Orientation) -> [PixelArea] {
        let upright = orientation.size(width: width, height: height)
        return areas(width: upright.width, height: upright.height).map {
            orientation.stored($0, width: width, height: height)
        }
    }

    private func areas(width: Int, height: Int) -> [PixelArea] {
        func span(_ start: Double, _ length: Double, of size: Int) -> Range<Int> {
            let lower = min(Int((start * Double(size)).rounded()), size - 1)
            return lower..<min(max(Int(((start + length) * Double(size)).rounded()), lower + 1), size)
        }
        let columns = 0..<width
        let rows = 0..<height
        let across = max((width + 5) / 10, 1)
        let down = max((height + 5) / 10, 1)
        switch form {
        case .rectangle(let x, let y, let wide, let high):
            return [PixelArea(x: span(x, wide, of: width), y: span(y, high, of: height))]
        case .side(.top): return [PixelArea(x: columns, y: rows.prefix(down))]
        case .side(.bottom): return [PixelArea(x: columns, y: rows.suffix(down))]
        case .side(.left): return [PixelArea(x: columns.prefix(across), y: rows)]
        case .side(.right): return [PixelArea(x: columns.suffix(across), y: rows)]
        case .side(.edges):
            let middle = rows.dropFirst(down).dropLast(down)
            return [
                PixelArea(x: columns, y: rows.prefix(down)),
                PixelArea(x: columns, y: rows.dropFirst(down).suffix(down)),
                PixelArea(x: columns.prefix(across), y: middle),
                PixelArea(x: columns.dropFirst(across).suffix(across), y: middle),
            ]
        }
    }
}
