extension ThumbnailOptions {
    /// The size of a thumbnail, in pixels. A plain number is a longer side.
    ///
    /// Only an SVG drawing is ever enlarged, and no side goes beyond ``ThumbnailOptions/sizeRange``.
    public enum Size: Hashable, Sendable, Codable {
        /// The whole picture, with this longer side.
        case longerSide(Int)
        /// The whole picture, with this width.
        case width(Int)
        /// The whole picture, with this height.
        case height(Int)
        /// A crop that fills this box. A box that is too large shrinks, and keeps its shape.
        case box(width: Int, height: Int)
    }
}

extension ThumbnailOptions.Size: ExpressibleByIntegerLiteral, LosslessStringConvertible {
    /// Creates a longer side.
    public init(integerLiteral side: Int) { self = .longerSide(side) }

    /// Reads `1600`, `1600w`, `900h` or `256x256`. Nil for any other text, or a side that is out of range.
    public init?(_ text: String) {
        func side(_ digits: Substring) -> Int? {
            Int(digits).flatMap { ThumbnailOptions.sizeRange.contains($0) ? $0 : nil }
        }
        let text = text.lowercased()
        let parts = text.split(separator: "x", omittingEmptySubsequences: false)
        if parts.count == 2, let width = side(parts[0]), let height = side(parts[1]) {
            self = .box(width: width, height: height)
        } else if text.hasSuffix("w"), let width = side(text.dropLast()) {
            self = .width(width)
        } else if text.hasSuffix("h"), let height = side(text.dropLast()) {
            self = .height(height)
        } else if let length = side(text[...]) {
            self = .longerSide(length)
        } else {
            return nil
        }
    }

    /// The size as the command line spells it, such as `1600w`.
    public var description: String {
        switch self {
        case .longerSide(let side): "\(side)"
        case .width(let width): "\(width)w"
        case .height(let height): "\(height)h"
        case .box(let width, let height): "\(width)x\(height)"
        }
    }
}
