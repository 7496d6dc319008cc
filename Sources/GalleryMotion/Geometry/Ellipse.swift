import GalleryColor

/// An ellipse as its center and two perpendicular radii.
struct Ellipse {
    let center: VectorPoint
    let major: VectorPoint
    let minor: VectorPoint

    func point(at radians: Double) -> VectorPoint { center + offset(.direction(radians)) }

    /// Cubic curves of at most an eighth of a turn each, which go on from the point at `start`.
    func arc(from start: Double, by sweep: Double, endingAt end: VectorPoint? = nil) -> [VectorPath.Element] {
        let count = Int((abs(sweep) / (.pi / 4) - 1e-9).rounded(.up).clamped(to: 1...8))
        let step = sweep / Double(count)
        let handle = 4 / 3 * Math.sine(step / 4) / Math.cosine(step / 4)
        var from = VectorPoint.direction(start)
        return (1...count).map { index in
            let to = VectorPoint.direction(start + step * Double(index))
            defer { from = to }
            return .cubic(
                to: (index == count ? end : nil) ?? center + offset(to),
                control1: center + offset(from + VectorPoint(x: -from.y, y: from.x).scaled(by: handle)),
                control2: center + offset(to - VectorPoint(x: -to.y, y: to.x).scaled(by: handle)))
        }
    }

    private func offset(_ unit: VectorPoint) -> VectorPoint {
        major.scaled(by: unit.x) + minor.scaled(by: unit.y)
    }

    static func circle(center: VectorPoint, radius: Double) -> Ellipse {
        Ellipse(center: center, major: VectorPoint(x: radius, y: 0), minor: VectorPoint(x: 0, y: radius))
    }

    /// An arc as SVG gives it. Radii too small to span it grow until they do, and a zero radius makes it a line.
    static func svgArc(
        from start: VectorPoint, to end: VectorPoint, radii: VectorPoint, degrees: Double, isLarge: Bool,
        isClockwise: Bool
    ) -> [VectorPath.Element] {
        guard start != end else { return [] }
        let axis = VectorPoint.direction(degrees.remainder(dividingBy: 360) * .pi / 180)
        // In a space where the ellipse is the unit circle, `half` runs from the chord's middle to its start.
        let chord = (start - end).scaled(by: 0.5)
        var half = VectorPoint(
            x: (axis.x * chord.x + axis.y * chord.y) / abs(radii.x),
            y: (axis.x * chord.y - axis.y * chord.x) / abs(radii.y))
        guard half.length.isFinite, half.length > 0 else { return [.line(to: end)] }
        let growth = max(half.length, 1)
        half = half.scaled(by: 1 / growth)
        let depth = max(1 - half.length * half.length, 0).squareRoot()
        let toCenter = VectorPoint(x: half.y, y: -half.x).scaled(
            by: (isLarge == isClockwise ? -depth : depth) / half.length)
        let major = axis.scaled(by: abs(radii.x) * growth)
        let minor = VectorPoint(x: -axis.y, y: axis.x).scaled(by: abs(radii.y) * growth)
        let ellipse = Ellipse(
            center: end + chord + major.scaled(by: toCenter.x) + minor.scaled(by: toCenter.y), major: major,
            minor: minor)
        let small = 2 * Math.angle(x: depth, y: half.length)
        return ellipse.arc(
            from: Math.angle(x: half.x - toCenter.x, y: half.y - toCenter.y),
            by: (isLarge ? 2 * .pi - small : small) * (isClockwise ? 1 : -1), endingAt: end)
    }
}
