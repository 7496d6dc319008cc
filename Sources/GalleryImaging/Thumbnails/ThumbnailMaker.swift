import GalleryCodecs
import GalleryColor
import GallerySystem

/// Shrinks the picture as it is decoded, and encodes its thumbnails.
///
/// Small ones are made from large ones, so a thumbnail's bytes depend on the larger sizes that are made with it.
final class ThumbnailMaker: Consumer {
    /// A decoder's own shrinking lets fine patterns alias, so it must leave the filter this much to do. At half size
    /// that takes less, since a photograph has little detail as fine as that.
    private static let shrinks: [(factor: Int, leastFiltering: Double)] = [(8, 2), (4, 1.75), (2, 1.2)]
    /// A thumbnail is as sharp when it is made from another one, if that is this much larger.
    private static let leastStep: Double = 1.9
    /// A pixel, its turned twin, and its sums while an interlaced picture comes in.
    private static let bytesAPixel: Int = 4 + 4 + 8

    private(set) var need: Need = .everyPixel
    /// One for each spec, after a pass.
    private(set) var thumbnails: [Thumbnail] = []
    let workingBytes: Int
    let isGauge: Bool = false

    private let header: ImageHeader
    private let specs: [(spec: ThumbnailSpec, size: SIMD2<Int>)]
    private let gamut: ThumbnailOptions.Gamut
    private let credits: Credits
    private let cancellation: Cancellation?
    /// Upright, and largest first.
    private let sizes: [SIMD2<Int>]
    /// The first few of those, which are made straight from the decoder's pixels.
    private let firstSizes: [SIMD2<Int>]

    private var scale = DecodedScale()
    /// They are made for the first run, by when the memory for them has been granted.
    private var shrinkers: [Shrinker] = []
    private var converter: PixelConverter?
    /// Plain RGB is converted after shrinking, when there is far less of it.
    private var lateConversion: ColorConversion?

    /// There must be at least one spec. `header` is that of the pixels to come, which for a drawing is not the image's.
    init(_ specs: [ThumbnailSpec], of image: OpenImage, decodedAs header: ImageHeader) throws(ImageError) {
        precondition(specs.allSatisfy { $0.encoding.gamut == specs[0].encoding.gamut })
        self.header = header
        self.specs = specs.map { ($0, $0.pixelSize(for: image.header)) }
        gamut = specs[0].encoding.gamut
        cancellation = image.file.source.cancellation
        credits =
            specs.contains(where: \.encoding.keepsCredits) ? try image.file.metadata().credits : Credits()

        let sizes = ThumbnailSpec.distinctSizes(of: specs, for: image.header)
        self.sizes = sizes
        firstSizes = sizes.filter { !Self.canMake($0, from: sizes[0]) }
        var encoderBytes = 0
        for spec in specs {
            encoderBytes = max(encoderBytes, try ImageEncoder.named(spec.encoding.format).bytesAPixel)
        }
        workingBytes = firstSizes.reduce(0) { $0 + $1.x * $1.y } * (Self.bytesAPixel + encoderBytes)
    }

    /// The most that a decoder may shrink.
    var mostShrink: Int {
        let upright = header.uprightSize
        let reduction = min(
            Double(upright.width) / Double(sizes[0].x), Double(upright.height) / Double(sizes[0].y))
        return Self.shrinks.first { Double($0.factor) * $0.leastFiltering <= reduction }?.factor ?? 1
    }

    func startPass(at scale: DecodedScale) {
        self.scale = scale
        shrinkers = []
        converter = nil
        lateConversion = nil
    }

    func add(_ run: inout DecodedRun, at placement: RunPlacement) {
        let color = run.color
        let pixels = run.samples.map { prepare($0, in: color) } ?? run.pixels
        if shrinkers.isEmpty { shrinkers = firstSizes.map(makeShrinker) }
        for shrinker in shrinkers { shrinker.add(pixels, at: placement) }
    }

    func finishPass() throws(ImageError) {
        let bitmaps = try finishBitmaps()
        // All follow the largest, even if shrinking has hidden the last clear pixel of one.
        let isTransparent = bitmaps[0].hasAlpha
        // Specs often come to the same, as when a picture is smaller than several of them.
        var made: [SIMD2<Int>: [ThumbnailSpec.Encoding: Thumbnail]] = [:]
        var thumbnails: [Thumbnail] = []
        for (spec, size) in specs {
            let bitmap = bitmaps[sizes.firstIndex(of: size) ?? 0]
            let encoding = spec.encoding.resolved(isTransparent: isTransparent)
            var thumbnail: Thumbnail =
                if let known = made[size]?[encoding] { known } else {
                    try Thumbnail(
                        of: bitmap, encoding: encoding, credits: credits, cancellation: cancellation)
                }
            made[size, default: [:]][encoding] = thumbnail
            if spec.includesPlaceholder { thumbnail.placeholder = bitmap.placeholder }
            thumbnails.append(thumbnail)
        }
        self.thumbnails = thumbnails
        need = .nothing
    }

    /// The samples as 8-bit pixels that can be shrunk.
    private func prepare(_ samples: SampleRun, in color: SourceColor) -> PixelRun {
        guard samples.layout == .rgb || samples.layout == .rgba else {
            let converter = converter ?? PixelConverter(color: color, gamut: gamut)
            self.converter = converter
            return converter.convert(samples)
        }
        if lateConversion == nil { lateConversion = .make(from: color, layout: .rgba, gamut: gamut) }
        let start = samples.start.assumingMemoryBound(to: UInt8.self)
        return PixelRun(start: start, count: samples.count, channels: samples.layout.channels)
    }

    private func makeShrinker(to size: SIMD2<Int>) -> Shrinker {
        let stored = header.orientation.size(width: size.x, height: size.y)
        return Shrinker(
            from: SIMD2(header.width, header.height), scale: scale, to: SIMD2(stored.width, stored.height))
    }

    /// One upright bitmap for each of the sizes.
    private func finishBitmaps() throws(ImageError) -> [Bitmap] {
        let conversion = lateConversion ?? converter?.conversion
        if let problem = conversion?.libraryProblem { throw problem }
        var bitmaps = exchange(&shrinkers, with: []).map { shrinker in
            var bitmap = shrinker.finish()
            if let transform = lateConversion?.transform { bitmap.convert(by: transform) }
            bitmap.gamut = conversion?.gamut ?? .srgb
            return bitmap.turned(by: header.orientation)
        }
        guard !bitmaps.isEmpty else { throw ImageError(.corrupt, "it has no pixels") }
        for size in sizes.dropFirst(bitmaps.count) {
            try cancellation?.check()
            let parent = bitmaps.last { Self.canMake(size, from: SIMD2($0.width, $0.height)) } ?? bitmaps[0]
            bitmaps.append(parent.shrunk(to: size))
        }
        return bitmaps
    }

    private static func canMake(_ size: SIMD2<Int>, from parent: SIMD2<Int>) -> Bool {
        Double(size.max()) * leastStep <= Double(parent.max())
    }
}
