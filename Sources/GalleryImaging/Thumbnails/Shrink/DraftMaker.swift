import GalleryCodecs
import GalleryColor

/// What a decoder has done to the size of the pixels that it delivers.
struct DecodedScale {
    /// How many of the picture's pixels make one of the decoder's, along each side.
    var factor: Int = 1
    /// Whether the decoder shrank by averaging squares of pixels, as libjpeg does.
    var isAveraged: Bool = false
}

/// Shrinks what one pass of a decoder delivers, planes or pixels, to the frames of a tree.
final class DraftMaker {
    private static let rowsATalliedRow: Int = 8

    private let tree: ThumbnailTree
    private let header: ImageHeader
    private let scale: DecodedScale
    /// Each layer's band. It is created at its first run, after the memory budget has granted the memory.
    private var bands: [Draft.Layer: SampleBand] = [:]
    private var leastAlpha: UInt8 = .max
    /// A tally of some of the rows so far, whose mean color fills the missing part of a truncated file.
    private var tally = ColorTally(method: .mean)

    init(tree: ThumbnailTree, header: ImageHeader, scale: DecodedScale) {
        self.tree = tree
        self.header = header
        self.scale = scale
    }

    func add(_ run: PixelRun, at placement: RunPlacement) {
        let band = band(of: .rgba, pitch: SIMD2(repeating: scale.factor), planeCount: 4)
        leastAlpha = min(leastAlpha, band.add(run, at: placement))
        if placement.y.isMultiple(of: Self.rowsATalliedRow) { tally.add(run) }
    }

    func add(_ rows: PlaneRows, to layer: Draft.Layer) {
        band(of: layer, pitch: rows.pitch, planeCount: rows.planes.count).add(rows)
    }

    /// A draft for each frame of the tree, or none if no run has arrived.
    ///
    /// Areas that no run covered are clear in a picture with transparency, and otherwise get the mean color.
    func finish() -> [Draft] {
        guard !bands.isEmpty else { return [] }
        let isNearlyOpaque = leastAlpha >= Planes.nearlyOpaque
        let fill = isNearlyOpaque && bands[.rgba] != nil ? tally.measurement.color?.levels ?? .zero : nil
        let layers = exchange(&bands, with: [:]).mapValues { $0.finish(fill: fill) }
        var drafts = tree.roots.flatMap(family).enumerated().map { index, frame in
            Draft(frame: frame, layers: layers.mapValues { $0[index] })
        }
        let roots = drafts.filter { tree.roots.contains($0.frame) }.compactMap { $0.layers[.rgba] }
        let isTransparent = !isNearlyOpaque && roots.contains(where: \.isSeenThrough)
        for index in drafts.indices {
            drafts[index].isTransparent = isTransparent
            if leastAlpha == .max { drafts[index].layers[.rgba]?.removeLast() }
        }
        return drafts
    }

    /// A frame and its descendants, in the order of a band's results.
    private func family(of frame: ThumbnailFrame) -> [ThumbnailFrame] {
        [frame] + tree.children(of: frame).flatMap(family)
    }

    private func band(of layer: Draft.Layer, pitch: SIMD2<Int>, planeCount: Int) -> SampleBand {
        if let known = bands[layer] { return known }
        let source = SampleGrid(
            x: SampleAxis(length: header.width, pitch: pitch.x),
            y: SampleAxis(length: header.height, pitch: pitch.y))
        func target(_ frame: ThumbnailFrame) -> Shrinker.Target {
            let grid = frame.grid(in: header, isHalved: layer == .halvedChroma)
            guard frame == tree.master else {
                return Shrinker.Target(grid: grid, children: tree.children(of: frame).map(target))
            }
            // A master need be no finer than what the decoder delivers.
            return Shrinker.Target(
                grid: SampleGrid(x: grid.x.noFiner(than: source.x), y: grid.y.noFiner(than: source.y)))
        }
        let targets = tree.roots.map(target)
        let band = SampleBand(from: source, planeCount: planeCount, isAveraged: scale.isAveraged, to: targets)
        bands[layer] = band
        return band
    }
}
