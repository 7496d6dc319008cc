import GalleryCodecs
import GalleryColor

/// What a decoder has done to the size of the pixels that it delivers.
struct DecodedScale {
    /// So many of the picture's pixels make one of the decoder's, along a side.
    var factor: Int = 1
    /// Whether it has averaged squares of pixels, as libjpeg does.
    var isAveraged: Bool = false
}

/// Shrinks what one pass of a decoder delivers, planes or pixels, to the roots of a tree of thumbnails.
final class RootShrinker {
    /// One layer's latest run, and a shrinker for each root.
    private typealias Stream = (line: SampleLine, shrinkers: [Shrinker])

    private let tree: ThumbnailTree
    private let header: ImageHeader
    private let scale: DecodedScale
    /// Each is made for its first run, by when the memory for it has been granted.
    private var streams: [Draft.Layer: Stream] = [:]
    private var leastAlpha: UInt8 = .max

    init(tree: ThumbnailTree, header: ImageHeader, scale: DecodedScale) {
        self.tree = tree
        self.header = header
        self.scale = scale
    }

    func add(_ run: PixelRun, at placement: RunPlacement) {
        let (line, shrinkers) = stream(of: .rgba, pitch: SIMD2(repeating: scale.factor), planeCount: 4)
        leastAlpha = min(leastAlpha, line.load(run, at: placement))
        for shrinker in shrinkers { shrinker.add(line) }
    }

    func add(_ rows: PlaneRows, to layer: Draft.Layer) {
        let (line, shrinkers) = stream(of: layer, pitch: rows.pitch, planeCount: rows.planes.count)
        for y in rows.area.y {
            line.load(row: y, of: rows)
            for shrinker in shrinkers { shrinker.add(line) }
        }
    }

    /// One for each root, or none if nothing has come. They have alpha if anyone could see it in one of them.
    ///
    /// What no run has covered is clear in a picture with transparency, and filled in any other.
    func finish() -> [Draft] {
        guard !streams.isEmpty else { return [] }
        let hasGaps = streams[.rgba]?.shrinkers.contains(where: \.hasGaps) == true
        var drafts = tree.roots.enumerated().map { index, frame in
            Draft(frame: frame, layers: streams.mapValues { $0.shrinkers[index].finish() })
        }
        streams = [:]
        if leastAlpha < Planes.nearlyOpaque,
            drafts.contains(where: { $0.layers[.rgba]?.isSeenThrough == true })
        {
            return drafts
        }
        for index in drafts.indices {
            if leastAlpha == .max, !hasGaps {
                drafts[index].layers[.rgba]?.removeLast()
            } else {
                drafts[index].layers[.rgba]?.makeOpaque(fillingGaps: hasGaps)
            }
        }
        return drafts
    }

    private func stream(of layer: Draft.Layer, pitch: SIMD2<Int>, planeCount: Int) -> Stream {
        if let known = streams[layer] { return known }
        let source = SampleGrid(
            x: SampleAxis(length: header.width, pitch: pitch.x),
            y: SampleAxis(length: header.height, pitch: pitch.y))
        let line = SampleLine(grid: source, planeCount: planeCount)
        let shrinkers = tree.roots.map { frame in
            var grid = frame.grid(in: header, isHalved: layer == .halvedChroma)
            // A master need be no finer than what the decoder delivers.
            if tree.hasMaster {
                grid = SampleGrid(x: grid.x.noFiner(than: source.x), y: grid.y.noFiner(than: source.y))
            }
            return Shrinker(from: line, isAveraged: scale.isAveraged, to: grid)
        }
        streams[layer] = (line, shrinkers)
        return (line, shrinkers)
    }
}
