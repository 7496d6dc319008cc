/// How stored pixels are turned to stand upright. Raw values are Exif's.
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
}
