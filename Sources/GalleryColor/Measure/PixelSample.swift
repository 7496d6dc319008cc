/// The reduced picture that the accent is taken from: original pixels, sampled at fixed places.
///
/// They are not averaged, since that would turn a screenshot's red text pink.
package struct PixelSample {
    /// If fewer than one pixel in this many is visible, the sample holds too few visible pixels.
    private static let sparseness: Int = 32

    /// The places to sample, or nil if every pixel counts.
    package private(set) var places: SamplePlaces?
    private var selection: PixelSelection
    private var histogram = ColorHistogram()
    private var picked: [SIMD4<UInt8>] = []

    package init(of selection: PixelSelection) {
        self.selection = selection
        places = selection.pixelCount > SamplePlaces.count ? SamplePlaces(in: selection.areas) : nil
    }

    package var cells: [ColorHistogram.Cell] { histogram.roughCells }

    /// Takes any run of the picture, and adds the pixels that are at sample places.
    package mutating func add(_ run: PixelRun, at placement: RunPlacement) {
        guard let places else { return selection.select(run, at: placement) { histogram.add($0) } }
        var picked = exchange(&self.picked, with: [])
        let columns = placement.x..<placement.x + (run.count - 1) * placement.step + 1
        places.forEachColumn(inRow: placement.y, within: columns) { column in
            // An interlaced run has only some of the columns.
            let offset = column - placement.x
            guard placement.step == 1 || offset.isMultiple(of: placement.step) else { return }
            let pixel = run.pixel(placement.step == 1 ? offset : offset / placement.step)
            picked.append(SIMD4(pixel.red, pixel.green, pixel.blue, pixel.alpha))
        }
        picked.withUnsafeBytes { bytes in
            guard let start = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return }
            addPicked(PixelRun(start: start, count: bytes.count / 4, channels: 4))
        }
        picked.removeAll(keepingCapacity: true)
        self.picked = picked
    }

    /// Adds pixels that a decoder has already picked from the sample places.
    package mutating func addPicked(_ run: PixelRun) { selection.filter.filtering(run) { histogram.add($0) } }

    /// Forgets all pixels so far.
    package mutating func restart() { histogram = ColorHistogram() }

    /// Ends a pass over the picture. Returns false if too little was visible, as with a small logo on a clear
    /// canvas. The caller must then make another pass, in which every pixel counts.
    package mutating func finishPass() -> Bool {
        guard places != nil, histogram.weight < 255 * SamplePlaces.count / Self.sparseness else {
            return true
        }
        places = nil
        restart()
        return false
    }
}
