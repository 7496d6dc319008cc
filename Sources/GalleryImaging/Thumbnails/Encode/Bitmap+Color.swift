internal import CGalleryShims
import GalleryCodecs
import GalleryColor

extension Bitmap {
    private static let neutralChroma = SIMD3<Double>(0, 128, 128)
    private static let toYCbCr = blends(ycbcrMatrix(shares: PlaneFormat.usualShares), offset: neutralChroma)

    /// In another model. Halved chroma cannot be made whole again.
    func converted(to wanted: Model) -> Bitmap {
        guard wanted != model else { return self }
        precondition(model != .halvedYCbCr)
        var bitmap = self
        if wanted == .rgb {
            bitmap.convertToRGB(shares: PlaneFormat.usualShares)
        } else if model == .rgb {
            bitmap.changing { gb_blend_channels($0, pixelCount, Self.toYCbCr) }
            bitmap.model = .ycbcr
        }
        return wanted == .halvedYCbCr ? bitmap.withHalvedChroma : bitmap
    }

    /// From YCbCr whose luma holds these shares of red and blue.
    mutating func convertToRGB(shares: SIMD2<Double>) {
        precondition(model == .ycbcr)
        let count = pixelCount
        changing { gb_blend_channels($0, count, Self.toRGB(shares: shares)) }
        model = .rgb
    }

    /// Converts RGB to another color space. A transform for gray takes the first plane alone.
    mutating func apply(_ transform: any PixelTransform, isForGray: Bool) {
        precondition(model == .rgb)
        let (width, height) = (width, height)
        var before = [UInt8](repeating: 0, count: 3 * width)
        var after = before
        changing { channels in
            for y in 0..<height {
                gb_interleave(channels, y * width, width, isForGray ? 1 : 3, &before)
                transform.convert(before, count: width, into: &after)
                gb_separate(after, y * width, width, channels)
            }
        }
    }

    /// Converts each square of four pixels as one color, and keeps the differences of luma within it. That is
    /// right for a transform that leaves grays as they are.
    mutating func applyBySquares(_ transform: any PixelTransform) {
        precondition(model == .halvedYCbCr)
        let (width, height) = (width, height)
        let squares = (width + 1) / 2
        let toRGB = Self.toRGB(shares: PlaneFormat.usualShares)
        var before = [UInt8](repeating: 0, count: 3 * squares)
        var after = before
        changing { channels in
            for row in 0..<(height + 1) / 2 {
                gb_sample_squares(channels, width, height, row, toRGB, &before)
                transform.convert(before, count: squares, into: &after)
                gb_move_squares(channels, width, height, row, Self.toYCbCr, before, after)
            }
        }
    }

    /// Divides RGB by its alpha. Only as many colors come out as that alpha can show, which keeps a PNG small.
    mutating func unpremultiply() {
        updateColors { level, alpha, _ in alpha == 0 ? 0 : min((255 * level + alpha / 2) / alpha, 255) }
    }

    /// Composites RGB over an sRGB color.
    mutating func flatten(over backdrop: SRGBColor) {
        let levels = gamut == .p3 ? DisplayP3.levels(of: backdrop) : backdrop.levels
        let behind = SIMD3<UInt32>(levels, rounding: .toNearestOrAwayFromZero)
        updateColors { level, alpha, plane in (level * alpha + behind[plane] * (255 - alpha) + 127) / 255 }
        dropAlpha()
    }

    /// Changes each color sample of the pixels that are not opaque.
    private mutating func updateColors(_ new: (_ level: UInt32, _ alpha: UInt32, _ plane: Int) -> UInt32) {
        let count = pixelCount
        changing { channels in
            guard let alphas = channels.alpha else { return }
            for (plane, levels) in channels.planes.prefix(3).enumerated() {
                for index in 0..<count where alphas[index] < .max {
                    levels[index] = UInt8(new(UInt32(levels[index]), UInt32(alphas[index]), plane))
                }
            }
        }
    }

    private var withHalvedChroma: Bitmap {
        var halved = reading { whole in
            Bitmap(size: SIMD2(width, height), model: .halvedYCbCr, hasAlpha: hasAlpha) { new in
                new.colors.0?.update(from: whole.planes[0], count: pixelCount)
                gb_halve_plane(whole.colors.1, whole.alpha, width, height, new.colors.1)
                gb_halve_plane(whole.colors.2, whole.alpha, width, height, new.colors.2)
                new.alpha?.update(from: whole.alpha, count: pixelCount)
            }
        }
        halved.gamut = gamut
        return halved
    }

    /// Luma is a weighted mean of red, green and blue, and chroma is how far blue and red lie from it.
    private static func ycbcrMatrix(shares: SIMD2<Double>) -> Matrix3 {
        let luma = SIMD3(shares.x, 1 - shares.x - shares.y, shares.y)
        let blue = (SIMD3(0, 0, 1) - luma) / (2 * (1 - shares.y))
        let red = (SIMD3(1, 0, 0) - luma) / (2 * (1 - shares.x))
        return Matrix3(rows: luma, blue, red)
    }

    private static func toRGB(shares: SIMD2<Double>) -> [gb_blend] {
        let matrix = ycbcrMatrix(shares: shares).inverse
        return blends(matrix, offset: -(matrix * neutralChroma))
    }

    private static func blends(_ matrix: Matrix3, offset: SIMD3<Double>) -> [gb_blend] {
        func fixed(_ value: Double) -> Int32 { Int32((value * Double(1 << GB_BLEND_BITS)).rounded()) }
        return [matrix.top, matrix.middle, matrix.bottom].enumerated().map { index, row in
            gb_blend(gains: (fixed(row.x), fixed(row.y), fixed(row.z)), offset: fixed(offset[index]))
        }
    }
}
