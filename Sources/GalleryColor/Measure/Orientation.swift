/// The rotation or flip that turns stored pixels upright. Raw values are Exif's.
package enum Orientation: Int, CaseIterable, Sendable {
    case upright = 1
    case mirrored, halfTurn, flipped, transposed, quarterTurnRight, transverse, quarterTurnLeft

    /// Whether stored rows become upright columns.
    package var swapsAxes: Bool { rawValue >= 5 }
    /// Whether each stored row is read backward, before any swap of the axes.
    package var reversesX: Bool { [.mirrored, .halfTurn, .transverse, .quarterTurnLeft].contains(self) }
    /// Whether the stored rows are read last to first, before any swap of the axes.
    package var reversesY: Bool { [.halfTurn, .flipped, .quarterTurnRight, .transverse].contains(self) }

    /// The upright size of a stored size, or the reverse.
    package func size(width: Int, height: Int) -> (width: Int, height: Int) {
        swapsAxes ? (height, width) : (width, height)
    }

    /// Where an area of the upright picture lies in a stored image of this size.
    package func stored(_ area: PixelArea, width: Int, height: Int) -> PixelArea {
        let (x, y) = swapsAxes ? (area.y, area.x) : (area.x, area.y)
        return PixelArea(
            x: reversesX ? width - x.upperBound..<width - x.lowerBound : x,
            y: reversesY ? height - y.upperBound..<height - y.lowerBound : y)
    }

    /// The single orientation that equals applying this one and then `next`.
    package func followed(by next: Orientation) -> Orientation {
        // After a swap, the next turn's x runs along the stored y.
        let flipsX = reversesX != (swapsAxes ? next.reversesY : next.reversesX)
        let flipsY = reversesY != (swapsAxes ? next.reversesX : next.reversesY)
        let swaps = swapsAxes != next.swapsAxes
        return Self.allCases.first { ($0.reversesX, $0.reversesY, $0.swapsAxes) == (flipsX, flipsY, swaps) }
            ?? .upright
    }
}
