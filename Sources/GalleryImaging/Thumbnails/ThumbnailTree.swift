import GalleryCodecs
import GalleryColor

/// What each thumbnail is shrunk from.
///
/// Usually all are made at once: the roots from the decoder's rows, and the others from a larger thumbnail's
/// unrounded rows. If that would hold too many pixels, one intermediate image, the master, is made instead,
/// and each thumbnail from it in turn. So memory depends on the largest thumbnail, not on their number.
struct ThumbnailTree {
    /// A thumbnail loses no sharpness when it is made from one that is at least this many times as large.
    private static let leastStep: Double = 1.9

    /// The master is this many times as large as the largest thumbnail, which costs a photo under 0.1 dB.
    private static let masterStep: Double = 1.4

    /// The upright size of the pixels to come. A drawing is drawn at the largest scale that is wanted.
    let canvas: SIMD2<Int>
    /// One for each spec.
    let frames: [ThumbnailFrame]
    /// `frames` without duplicates, from the largest scale down.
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

    /// The frames that are made directly from the decoder's rows.
    var roots: [ThumbnailFrame] { master.map { [$0] } ?? distinct.filter { parents[$0] == nil } }

    /// The frames that are made from `frame`'s rows as those arrive.
    func children(of frame: ThumbnailFrame) -> [ThumbnailFrame] { distinct.filter { parents[$0] == frame } }

    /// The total pixels of the frames that are held while the picture is decoded.
    var heldPixelCount: Int { master?.pixelCount ?? distinct.reduce(0) { $0 + $1.pixelCount } }

    /// The least by which any thumbnail shrinks the picture.
    var leastReduction: Double { distinct.map { $0.reductions.min() }.min() ?? 1 }

    /// Text for a fingerprint of everything by which the other thumbnails affect this frame's pixels.
    func lineage(of frame: ThumbnailFrame) -> String {
        let ancestors = sequence(first: frame) { parents[$0] }
        // The roots decide whether the picture counts as transparent. The reduction decides the decode.
        let decoding = [leastReduction, 2 * leastReduction].flatMap { reduction in
            [1, 2, 4].map { PlaneRequest(isChroma: true, reduction: reduction).mostShrink(subsampling: $0) }
        }
        return "\(Array(ancestors)) \(roots) \(decoding)"
    }

    /// A frame that all of `frames` can be made from. They must be sorted from the largest scale down.
    private static func master(of frames: [ThumbnailFrame]) -> ThumbnailFrame {
        let start = frames.reduce(frames[0].start) { pointwiseMin($0, $1.start) }.rounded(.down)
        let end = frames.reduce(frames[0].end) { pointwiseMax($0, $1.end) }.rounded(.up)
        let size = (end - start) / max(frames[0].reduction / masterStep, 1)
        return ThumbnailFrame(start: start, end: end, size: SIMD2(size.rounded(.up)))
    }
}
