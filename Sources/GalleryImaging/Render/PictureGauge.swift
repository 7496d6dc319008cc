import GalleryCodecs
import GalleryColor

/// Shrinks the picture as it is decoded, and encodes the result.
final class PictureGauge: PixelGauge {
    /// A decoder's own shrinking is crude, so it leaves the filter this much to do.
    private static let leastFiltering: Double = 1.4

    var need: GaugeNeed = .everyPixel

    private let header: ImageHeader
    private let plan: RenditionPlan
    private let reduction: Double
    private var shrink: Int = 1
    private var resampler: Resampler?
    private var result: Result<[Rendition], ImageError>?

    init(header: ImageHeader, plan: RenditionPlan) {
        self.header = header
        self.plan = plan
        let side = min(max(plan.longestSide, RenditionPlan.sides.lowerBound), RenditionPlan.sides.upperBound)
        reduction = max(Double(max(header.width, header.height)) / Double(side), 1)
    }

    /// Sets and returns how far the decoder is to shrink.
    func chooseShrink(isAllowed: Bool) -> Int {
        shrink =
            [8, 4, 2].first { isAllowed && header.canShrink && Double($0) * Self.leastFiltering <= reduction }
            ?? 1
        return shrink
    }

    var workingBytes: Int { resampler?.workingBytes ?? 0 }

    func startPass() {
        func reduced(_ side: Int) -> Int { max(Int((Double(side) / reduction).rounded()), 1) }
        resampler = Resampler(
            from: (header.width.dividedRoundingUp(by: shrink), header.height.dividedRoundingUp(by: shrink)),
            to: (reduced(header.width), reduced(header.height)))
    }

    func add(_ run: PixelRun, at placement: RunPlacement) { resampler?.add(run, at: placement) }

    func finishPass() {
        need = .nothing
        guard var resampler = resampler.take() else { return }
        let pixels = resampler.takePixels(orientation: header.orientation)
        let size = header.orientation.size(width: resampler.width, height: resampler.height)
        let picture = UprightPicture(pixels: pixels, width: size.width, height: size.height)
        result = Result { () throws(ImageError) in try picture.renditions(plan) }
    }

    /// The copies of the picture, narrowest first, once a pass has finished.
    func renditions() throws(ImageError) -> [Rendition] {
        guard let result else { preconditionFailure("no pass has finished") }
        return try result.get()
    }
}
