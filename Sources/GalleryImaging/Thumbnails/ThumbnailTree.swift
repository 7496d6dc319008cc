import GalleryCodecs
import GalleryColor

/// Which thumbnails are made straight from the decoder's pixels, and which from a larger one.
///
/// The roots are all held at once, and the rest one at a time. So where the roots would add up to more, one larger
/// master takes their place, and memory follows the largest thumbnail however many there are.
struct ThumbnailTree {
    /// A thumbnail is as sharp when it is made from another one, if that is this much larger.
    private static let leastStep: Double = 1.9

    /// The upright size of the pixels to come. A drawing is drawn at the largest scale that is wanted.
    let canvas: SIMD2<Int>
    /// One for each spec.
    let frames: [ThumbnailFrame]
    private(set) var roots: [ThumbnailFrame] = []
    /// Whether the one root is a master, which is no thumbnail itself.
    private(set) var hasMaster: Bool = false

    /// Each once, from the largest scale down.
    private let distinct: [ThumbnailFrame]
    private var parents: [ThumbnailFrame: ThumbnailFrame] = [:]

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
        for (index, frame) in distinct.enumerated() {
            parents[frame] = distinct[..<index].last { Self.canMake(frame, from: $0) }
        }
        roots = distinct.filter { parents[$0] == nil }

        guard let master = Self.master(of: roots), master.pixelCount < rootPixelCount else { return }
        for root in roots { parents[root] = master }
        roots = [master]
        hasMaster = true
    }

    var rootPixelCount: Int { roots.reduce(0) { $0 + $1.pixelCount } }

    /// The least by which any thumbnail shrinks the picture.
    var leastReduction: Double { distinct.map { $0.reductions.min() }.min() ?? 1 }

    func children(of frame: ThumbnailFrame) -> [ThumbnailFrame] { distinct.filter { parents[$0] == frame } }

    /// All that the other thumbnails add to deciding one's pixels, as text for a fingerprint.
    func lineage(of frame: ThumbnailFrame) -> String {
        let ancestors = sequence(first: frame) { parents[$0] }
        // The roots decide whether the picture counts as transparent, and the reduction how it is decoded.
        let decoding = [leastReduction, 2 * leastReduction].flatMap { reduction in
            [1, 2, 4].map { PlaneRequest(isChroma: true, reduction: reduction).mostShrink(subsampling: $0) }
        }
        return "\(Array(ancestors)) \(roots) \(decoding)"
    }

    private static func canMake(_ frame: ThumbnailFrame, from parent: ThumbnailFrame) -> Bool {
        frame.window.clamped(to: parent.window) == frame.window
            && parent.reduction <= max(frame.reduction / leastStep, 1)
    }

    /// What all of some frames can be made from. They must be in order.
    private static func master(of frames: [ThumbnailFrame]) -> ThumbnailFrame? {
        guard let largest = frames.first else { return nil }
        let window = frames.reduce(largest.window) { $0.joined(with: $1.window) }
        let size =
            SIMD2<Double>(SIMD2(window.x.count, window.y.count)) / max(largest.reduction / leastStep, 1)
        return ThumbnailFrame(window: window, size: SIMD2(size.rounded(.up)))
    }
}
