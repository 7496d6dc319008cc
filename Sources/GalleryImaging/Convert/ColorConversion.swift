import GalleryCodecs
import GalleryColor
import GallerySystem

/// The transform from a file's samples to sRGB or Display P3, and any warnings about it.
struct ColorConversion: Sendable {
    private struct Key: Hashable {
        let color: SourceColor
        let layout: SampleLayout
        let gamut: ThumbnailOptions.Gamut
    }

    /// A cache of recent conversions. Building one is slow, and a batch seldom has more than a few profiles.
    private static let recent = Monitor<[(key: Key, conversion: ColorConversion)]>([])
    private static let recentCount: Int = 8
    private static let recentProfileBytes: Int = 2 << 20

    /// Nil when the samples can be used as they are.
    private(set) var transform: (any PixelTransform)?
    private(set) var warnings: [ImageWarning] = []
    /// Why the library that the conversion needs cannot be used. The image then fails.
    private(set) var libraryProblem: ImageError?

    /// The output's gamut: Display P3 if that was asked for and the file's colors need it, or else sRGB.
    private(set) var gamut: ThumbnailOptions.Gamut = .srgb
    private let widestGamut: ThumbnailOptions.Gamut
    private let peakNits: Double?

    /// The conversion for a normalized layout, which has 8 or 16 bits a sample and straight alpha.
    static func make(from color: SourceColor, layout: SampleLayout, gamut: ThumbnailOptions.Gamut = .srgb)
        -> ColorConversion
    {
        let key = Key(color: color, layout: layout, gamut: gamut)
        if color == .srgb { return ColorConversion(key) }
        if case .profile(let bytes, _) = color.space, bytes.count > recentProfileBytes {
            return ColorConversion(key)
        }
        if let known = recent.read({ $0.first { $0.key == key } }) { return known.conversion }
        let conversion = ColorConversion(key)
        guard conversion.libraryProblem == nil else { return conversion }
        recent.update { $0 = $0.suffix(recentCount - 1) + [(key, conversion)] }
        return conversion
    }

    private init(_ key: Key) {
        widestGamut = key.gamut
        peakNits = key.color.peakNits
        let layout = key.layout
        let isReady = layout.bits == 8 && (layout.model == .rgb || layout.channels == 1)
        transform = isReady ? nil : PlainTransform(layout: layout)
        switch key.color.space {
        case .srgb, .peaking:
            break
        case .profile(let bytes, let fitsRGB):
            apply(profile: bytes, fitsRGB: fitsRGB, to: layout)
        case .described(let primaries, let curve):
            apply(primaries, curve, isFullRange: true, to: layout)
        case .codes(let primariesCode, let transferCode, let isFullRange):
            let primaries = Primaries.named(byCode: primariesCode)
            let curve = TransferCurve.named(byCode: transferCode)
            if primaries == nil || curve == nil {
                ignoreProfile("primaries \(primariesCode) with transfer \(transferCode) are not supported")
            }
            apply(primaries ?? .srgb, curve ?? .srgb, isFullRange: isFullRange, to: layout)
        }
    }

    private mutating func apply(
        _ primaries: Primaries, _ curve: TransferCurve, isFullRange: Bool, to layout: SampleLayout
    ) {
        if curve.isHighRange { warnings.append(.highRange) }
        // Narrow range runs from 16 to 235 at 8 bits, and from those values shifted left at 16.
        let scale = Double(1 << layout.bits - 1) / Double(1 << (layout.bits - 8))
        let space = MatrixSpace(
            light: { curve.light(isFullRange ? $1 : (($1 * scale - 16) / 219).clamped(to: 0...1)) },
            toLinearSRGB: Primaries.linearSRGBFromXYZ * primaries.toXYZ)
        guard curve.isHighRange, space.isPlausible, !layout.isCMYK else { return apply(space, to: layout) }
        let fitted = fittedToGamut(space)
        let output = gamut == .p3 ? Primaries.displayP3 : .srgb
        transform = ToneMapTransform(
            space: fitted, fromBT2020: output.toXYZ.inverse * Primaries.bt2020.toXYZ,
            isHLG: curve == .hybridLogGamma, peakNits: peakNits, layout: layout)
    }

    private mutating func apply(_ space: MatrixSpace, to layout: SampleLayout) {
        guard space.isPlausible, !layout.isCMYK else { return ignoreProfile("its primaries are impossible") }
        let fitted = fittedToGamut(space)
        if !fitted.isSRGB { transform = MatrixTransform(space: fitted, layout: layout) }
    }

    /// Retargets the space's matrix to Display P3, if that is allowed and the space is wider than sRGB.
    private mutating func fittedToGamut(_ space: MatrixSpace) -> MatrixSpace {
        guard widestGamut == .p3, space.isWiderThanSRGB else { return space }
        gamut = .p3
        return MatrixSpace(light: space.light, toLinearSRGB: DisplayP3.fromLinearSRGB * space.toLinearSRGB)
    }

    private mutating func apply(profile bytes: [UInt8], fitsRGB: Bool, to layout: SampleLayout) {
        guard let profile = ICCProfile(bytes: bytes) else { return ignoreProfile("it is damaged") }
        // Browsers follow a profile's CICP code points (its `cicp` tag) if those indicate HDR.
        if let codes = profile.tag("cicp"),
            let curve = TransferCurve.named(byCode: codes.integer(at: 9)), curve.isHighRange,
            let primaries = Primaries.named(byCode: codes.integer(at: 8))
        {
            return apply(primaries, curve, isFullRange: true, to: layout)
        }
        if profile.isNamedHighRange { warnings.append(.highRange) }
        // An RGB profile can apply to gray pixels, but a gray one cannot apply to color pixels.
        let spaces =
            layout.isCMYK ? ["CMYK"] : (layout.model == .rgb && !fitsRGB ? ["RGB "] : ["RGB ", "GRAY"])
        guard spaces.contains(where: profile.isFor) else {
            return ignoreProfile("it is for another kind of pixel than the image has")
        }
        if let space = profile.matrixSpace { return apply(space, to: layout) }
        do { try OptionalLibrary.littleCMS.require(for: "apply its color profile") } catch {
            libraryProblem = error
            return
        }
        guard let lookUp = LookUpTransform(profile: profile, layout: layout) else {
            return ignoreProfile("Little CMS cannot use it")
        }
        transform = lookUp
    }

    private mutating func ignoreProfile(_ cause: String) {
        warnings.append(.ignoredProfile(because: cause))
    }
}
