import GalleryCodecs
import GalleryColor

/// What each thumbnail is shrunk from.
///
/// As a rule, all are made at once: the roots from the decoder's rows, and the others from a larger one's rows before
/// those are rounded. Where that would hold too much, one master is made instead, and then each thumbnail from it in
/// turn. So memory follows the largest thumbnail, however many there are.
struct ThumbnailTree {
    /// A thumbnail is as sharp when it is made from another one, if that is this much larger.
    private static let leastStep: Double = 1.9

    /// A master is only this much larger than the largest thumbnail, which costs a photo under 0.1 dB.
    private static let masterStep: Double = 1.4

    /// The upright size of the pixels to come. A drawing is drawn at the largest scale that is wanted.
    let canvas: SIMD2<Int>
    /// One for each spec.
    let frames: [ThumbnailFrame]
    /// The same, each once, from the largest scale down.
    let distinct: [ThumbnailFrame]
    private(set) var master: ThumbnailFrame?

    private var parents: [ThumbnailFrame: ThumbnailFrame] = [:]

    /// There must be at least one spec.
    init(_ specs: [ThumbnailSpec], header: ImageHeader) {
        let canvas: SIMD2<Int> =
            header.drawingSize == nil
            ? SIMD2(header.uprightSize.width, header.uprightSize.height)
            : specs.reduce(.one) { pointwiseMax($0, $1.uncroppedSize(for: header)) }
        self.canvas = canvas
        frames = specs.map { $0.frame(for: header, canvas: canvas) }
        distinct = Set(frames).sorted {
            ($0.reduction, -$0.pixelCount, $0.description) < ($1.reduction, -$1.pixelCount, $1.description)
        }

        let candidate = Self.master(of: distinct)
        if heldPixelCount > 2 * candidate.pixelCount {
            master = candidate
            return
        }
        for (index, frame) in distinct.enumerated() {
            parents[frame] = distinct[..<index].last {
                $0.contains(frame) && $0.reduction <= max(frame.reduction / Self.leastStep, 1)
            }
        }
    }

    /// Those that are made straight from the decoder's rows.
    var roots: [ThumbnailFrame] { master.map { [$0] } ?? distinct.filter { parents[$0] == nil } }

    /// Those that are made from another one's rows as these come.
    func children(of frame: ThumbnailFrame) -> [ThumbnailFrame] { distinct.filter { parents[$0] == frame } }

    /// Of all that is made while the picture is decoded.
    var heldPixelCount: Int { master?.pixelCount ?? distinct.reduce(0) { $0 + $1.pixelCount } }

    /// The least by which any thumbnail shrinks the picture.
    var leastReduction: Double { distinct.map { $0.reductions.min() }.min() ?? 1 }

    /// All that the other thumbnails add to deciding one's pixels, as text for a fingerprint.
    func lineage(of frame: ThumbnailFrame) -> String {
        let ancestors = sequence(first: frame) { parents[$0] }
        // The roots decide whether the picture counts as transparent, and the reduction how it is decoded.
        let decoding = [leastReduction, 2 * leastReduction].flatMap { reduction in
            [1, 2, 4].map { PlaneRequest(isChroma: true, reduction: reduction).mostShrink(subsampling: $0) }
        }
        return "\(Array(ancestors)) \(roots) \(decoding)"
    }

    /// What all of some frames can be made from. They must be in order.
    private static func master(of frames: [ThumbnailFrame]) -> ThumbnailFrame {
        let start = frames.reduce(frames[0].start) { pointwiseMin($0, $1.start) }.rounded(.down)
        let end = frames.reduce(frames[0].end) { pointwiseMax($0, $1.end) }.rounded(.up)
        let size = (end - start) / max(frames[0].reduction / masterStep, 1)
        return ThumbnailFrame(start: start, end: end, size: SIMD2(size.rounded(.up)))
    }
}
