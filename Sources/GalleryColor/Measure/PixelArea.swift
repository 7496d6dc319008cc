/// A rectangle of an image's pixels, as they are stored.
package struct PixelArea: Equatable {
    package let x: Range<Int>
    package let y: Range<Int>

    package init(x: Range<Int>, y: Range<Int>) {
        self.x = x
        self.y = y
    }

    package var pixelCount: Int { x.count * y.count }

    /// The part that lies within another area, which may be empty.
    package func clamped(to other: PixelArea) -> PixelArea {
        PixelArea(x: x.clamped(to: other.x), y: y.clamped(to: other.y))
    }

    package func moved(x right: Int, y down: Int) -> PixelArea {
        PixelArea(
            x: x.lowerBound + right..<x.upperBound + right, y: y.lowerBound + down..<y.upperBound + down)
    }

    /// The indices of a run's pixels that lie in the area.
    package func indices(ofRun count: Int, at placement: RunPlacement) -> Range<Int> {
        guard y.contains(placement.y) else { return 0..<0 }
        func firstIndex(from column: Int) -> Int {
            min(max(column - placement.x + placement.step - 1, 0) / placement.step, count)
        }
        return firstIndex(from: x.lowerBound)..<firstIndex(from: x.upperBound)
    }
}
