import GalleryColor

extension VectorPath {
    /// The length of everything that the path draws, to about a billionth of it.
    public var length: Double { curves.reduce(0) { $0 + $1.curve.length } }

    /// The point at a distance along the path, which is clamped to its length. Nil if it draws nothing.
    public func point(atLength distance: Double) -> VectorPoint? {
        var remaining: Double = distance.isNaN ? 0 : distance
        var last: VectorPoint? = nil
        for (_, curve) in curves {
            let length = curve.length
            if remaining <= length { return curve.point(at: curve.parameter(atLength: remaining)) }
            remaining = remaining - length
            last = curve.end
        }
        return last
    }

    /// The part between two fractions of the path's length, which are clamped to 0...1.
    public func trimmed(from start: Double = 0, to end: Double) -> VectorPath {
        let start = start.clamped(to: 0...1)
        let end = end.clamped(to: 0...1)
        guard start > 0 || end < 1 else { return self }
        let pieces = curves.map { (index: $0.index, curve: $0.curve, length: $0.curve.length) }
        let total = pieces.reduce(0) { $0 + $1.length }
        var result: [Element] = []
        var passed: Double = 0
        var isIntact: Bool = false
        for (index, curve, length) in pieces {
            let from = start * total - passed
            let to = end * total - passed
            passed += length
            guard from < to, from < length, to > 0 else { continue }
            let part = curve.part(from: curve.parameter(atLength: from), to: curve.parameter(atLength: to))
            var startsSubpath = index == 0
            if index > 0, case .move = elements[index - 1] { startsSubpath = true }
            if result.isEmpty || startsSubpath {
                result.append(.move(to: part.start))
                isIntact = startsSubpath && from <= 0
            }
            // Closing a subpath whose start is trimmed away would draw a line that was never there.
            if from <= 0, to >= length, elements[index] != .close || isIntact {
                result.append(elements[index])
            } else {
                result.append(
                    curve.isLine
                        ? .line(to: part.end)
                        : .cubic(to: part.end, control1: part.control1, control2: part.control2))
            }
        }
        return VectorPath(elements: result)
    }
}
