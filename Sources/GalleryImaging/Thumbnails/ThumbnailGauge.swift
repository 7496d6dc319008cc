import GalleryCodecs
import GalleryColor
import GallerySystem

/// Shrinks the picture as it is decoded, and encodes the copies.
final class ThumbnailGauge {
    /// A decoder's own shrinking lets fine patterns alias, so it must leave the filter this much to do. At half size
    /// that takes less, since a photograph has little detail as fine as that.
    private static let shrinks: [(factor: Int, leastFiltering: Double)] = [(8, 2), (4, 1.75), (2, 1.2)]
    /// A copy is as sharp when it is made from another one, if that is this much larger.
    private static let leastStep: Double = 1.9
    private static let qualityStep: Int = 10
    private static let lowestQuality: Int = 40
    /// From this quality on, halving the chroma would be the larger loss.
    private static let fullChromaQuality: Int = 90
    /// A pixel, its turned twin, and its sums while an interlaced picture comes in.
    private static let bytesAPixel: Int = 4 + 4 + 8

    private(set) var scale = DecodedScale()
    private(set) var thumbnails: [Thumbnail] = []
    private(set) var placeholder: String?

    private let header: ImageHeader
    private let options: ThumbnailOptions
    private let encoding: ImageEncoding
    private let credits: Credits
    private let cancellation: Cancellation?
    /// Upright, as they were asked for.
    private let sizes: [SIMD2<Int>]
    /// Those that are made straight from the decoder's pixels, largest first.
    private let firstSizes: [SIMD2<Int>]
    /// They are made for the first run, by when the memory for them has been granted.
    private var shrinkers: [Shrinker] = []
    private var converter: PixelConverter?
    /// Plain RGB is converted after shrinking, when there is far less of it.
    private var lateConversion: ColorConversion?

    /// There must be at least one size.
    init(header: ImageHeader, options: ThumbnailOptions, credits: Credits, cancellation: Cancellation?)
        throws(ImageError)
    {
        self.header = header
        self.cancellation = cancellation
        self.options = options
        self.credits = options.keepsCredits ? credits : Credits()
        encoding = try ImageEncoding.named(options.format)
        sizes = options.dimensions(width: header.uprightSize.width, height: header.uprightSize.height)
        let distinct = Self.largestFirst(sizes)
        firstSizes = distinct.filter { !Self.canMake($0, from: distinct[0]) }
    }

    /// How many pixels of the picture make one of the largest copy, along a side.
    var reduction: Double {
        min(
            Double(header.uprightSize.width) / Double(firstSizes[0].x),
            Double(header.uprightSize.height) / Double(firstSizes[0].y))
    }

    /// The most that a decoder may shrink.
    var mostShrink: Int {
        Self.shrinks.first { Double($0.factor) * $0.leastFiltering <= reduction }?.factor ?? 1
    }

    var workingBytes: Int {
        firstSizes.reduce(0) { $0 + $1.x * $1.y } * (Self.bytesAPixel + encoding.bytesAPixel)
    }

    /// Forgets all pixels so far.
    func startPass(at scale: DecodedScale) {
        self.scale = scale
        shrinkers = []
        converter = nil
        lateConversion = nil
    }

    func add(_ samples: SampleRun, in color: SourceColor, at placement: RunPlacement) {
        guard samples.layout == .rgb || samples.layout == .rgba else {
            let converter = converter ?? PixelConverter(color: color, gamut: options.gamut)
            self.converter = converter
            return add(converter.convert(samples), at: placement)
        }
        if lateConversion == nil { lateConversion = .make(from: color, layout: .rgba, gamut: options.gamut) }
        let start = samples.start.assumingMemoryBound(to: UInt8.self)
        add(PixelRun(start: start, count: samples.count, channels: samples.layout.channels), at: placement)
    }

    func add(_ run: PixelRun, at placement: RunPlacement) {
        if shrinkers.isEmpty { shrinkers = firstSizes.map(makeShrinker) }
        for shrinker in shrinkers { shrinker.add(run, at: placement) }
    }

    func finishPass() throws(ImageError) {
        let conversion = lateConversion ?? converter?.conversion
        if let problem = conversion?.libraryProblem { throw problem }
        var bitmaps = shrinkers.map { shrinker in
            var bitmap = shrinker.finish()
            if let transform = lateConversion?.transform { bitmap.convert(by: transform) }
            bitmap.gamut = conversion?.gamut ?? .srgb
            return bitmap.turned(by: header.orientation)
        }
        shrinkers = []
        guard !bitmaps.isEmpty else { throw ImageError(.corrupt, "it has no pixels") }
        let distinct = Self.largestFirst(sizes)
        for size in distinct.dropFirst(bitmaps.count) {
            try cancellation?.check()
            let parent = bitmaps.last { Self.canMake(size, from: SIMD2($0.width, $0.height)) } ?? bitmaps[0]
            bitmaps.append(parent.shrunk(to: size))
        }
        // All the copies have one format, even if shrinking has hidden the last clear pixel of one.
        let encoding = bitmaps[0].hasAlpha && !encoding.holdsAlpha ? .png : encoding
        var files: [SIMD2<Int>: Thumbnail] = [:]
        for (size, bitmap) in zip(distinct, bitmaps) { files[size] = try thumbnail(of: bitmap, as: encoding) }
        thumbnails = sizes.compactMap { files[$0] }
        if let width = options.previewWidth, encoding.format != .jpeg {
            var bitmap = bitmaps.last { $0.width >= width } ?? bitmaps[0]
            if bitmap.hasAlpha { bitmap.flatten(over: SIMD4(repeating: 255)) }
            thumbnails.append(try thumbnail(of: bitmap, as: .jpeg))
        }
        if options.makesPlaceholder { placeholder = bitmaps.last?.placeholder }
    }

    private func makeShrinker(to size: SIMD2<Int>) -> Shrinker {
        let stored = header.orientation.size(width: size.x, height: size.y)
        return Shrinker(
            from: SIMD2(header.width, header.height), scale: scale, to: SIMD2(stored.width, stored.height))
    }

    private func thumbnail(of bitmap: Bitmap, as encoding: ImageEncoding) throws(ImageError) -> Thumbnail {
        var thumbnail = Thumbnail(width: bitmap.width, height: bitmap.height, format: encoding.format)
        thumbnail.hasAlpha = bitmap.hasAlpha
        var quality = options.quality
        let keepsChroma = options.keepsChroma || quality >= Self.fullChromaQuality
        while true {
            thumbnail.data = try encoding.encode(
                bitmap, quality: quality, keepsChroma: keepsChroma, isCompact: options.isCompact,
                credits: credits, cancellation: cancellation)
            let isSmallEnough =
                thumbnail.data.count <= options.mostBytes(of: SIMD2(bitmap.width, bitmap.height))
            if isSmallEnough || encoding.isLossless || quality < Self.lowestQuality + Self.qualityStep {
                return thumbnail
            }
            quality -= Self.qualityStep
        }
    }

    private static func largestFirst(_ sizes: [SIMD2<Int>]) -> [SIMD2<Int>] {
        Set(sizes).sorted { ($0.x, $0.y) > ($1.x, $1.y) }
    }

    private static func canMake(_ size: SIMD2<Int>, from parent: SIMD2<Int>) -> Bool {
        Double(size.max()) * leastStep <= Double(parent.max())
    }
}
