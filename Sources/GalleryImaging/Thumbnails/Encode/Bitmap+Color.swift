internal import CGalleryShims
import GalleryCodecs
import GalleryColor

extension Bitmap {
    private static let neutralChroma = SIMD3<Double>(0, 128, 128)
    private static let toYCbCr = blends(ycbcrMatrix(shares: PlaneFormat.usualShares), offset: neutralChroma)

    /// The bitmap in another color model. Halved chroma cannot be converted back.
    func converted(to wanted: Model) -> Bitmap {
        guard wanted != model else { return self }
        precondition(model != .halvedYCbCr)
        var bitmap = self
        switch wanted {
        case .rgb: bitmap.convertToRGB(shares: PlaneFormat.usualShares)
        case .ycbcr: bitmap.changingColors { gb_blend_channels($0, pixelCount, Self.toYCbCr) }
        case .halvedYCbCr: bitmap.colors = halvedColors()
        }
        bitmap.model = wanted
        return bitmap
    }

    /// Converts from YCbCr. `shares` is the weights of red and blue in luma (Kr and Kb).
    mutating func convertToRGB(shares: SIMD2<Double>) {
        precondition(model == .ycbcr)
        let count = pixelCount
        changingColors { gb_blend_channels($0, count, Self.toRGB(shares: shares)) }
        model = .rgb
    }

    /// Converts RGB to another color space. A transform for gray takes the first plane alone.
    mutating func apply(_ transform: any PixelTransform, isForGray: Bool) {
        precondition(model == .rgb)
        let (width, height) = (width, height)
        var before = [UInt8](repeating: 0, count: 3 * width)
        var after = before
        changingColors { channels in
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
        changingColors { channels in
            for row in 0..<(height + 1) / 2 {
                gb_sample_squares(channels, width, height, row, toRGB, &before)
                transform.convert(before, count: squares, into: &after)
                gb_move_squares(channels, width, height, row, Self.toYCbCr, before, after)
            }
        }
    }

    /// Divides RGB by alpha. A low alpha yields few distinct colors, which keeps a PNG small.
    mutating func unpremultiply() {
        updateColors { level, alpha, _ in alpha == 0 ? 0 : min((255 * level + alpha / 2) / alpha, 255) }
    }

    /// Composites RGB over an sRGB color.
    mutating func flatten(over backdrop: SRGBColor) {
        let levels = gamut == .p3 ? DisplayP3.levels(of: backdrop) : backdrop.levels
        let behind = SIMD3<UInt32>(levels, rounding: .toNearestOrAwayFromZero)
        updateColors { level, alpha, plane in (level * alpha + behind[plane] * (255 - alpha) + 127) / 255 }
        alpha = nil
    }

    /// Changes each color sample of the pixels that are not opaque.
    private mutating func updateColors(_ new: (_ level: UInt32, _ alpha: UInt32, _ plane: Int) -> UInt32) {
        guard let alphas = alpha?.start else { return }
        let count = pixelCount
        changingColors { channels in
            for (plane, levels) in [channels.colors.0, channels.colors.1, channels.colors.2].enumerated() {
                guard let levels else { continue }
                for index in 0..<count where alphas[index] < .max {
                    levels[index] = UInt8(new(UInt32(levels[index]), UInt32(alphas[index]), plane))
                }
            }
        }
    }

    /// The planes as YCbCr 4:2:0. Converting two rows at a time avoids holding chroma at full size.
    private func halvedColors() -> [Scratch<UInt8>] {
        let squares = SIMD2((width + 1) / 2, (height + 1) / 2)
        let halved = [pixelCount, squares.x * squares.y, squares.x * squares.y].map {
            Scratch<UInt8>(capacity: $0)
        }
        let pair = Bitmap(
            width: width, height: 2, model: model, colors: colors.map { _ in Scratch(capacity: 2 * width) })
        for row in 0..<squares.y {
            let rowCount = min(height - 2 * row, 2)
            let (first, count) = (2 * row * width, rowCount * width)
            for plane in colors.indices {
                pair.colors[plane].start.update(from: colors[plane].start + first, count: count)
            }
            if model == .rgb { gb_blend_channels(pair.channels, count, Self.toYCbCr) }
            (halved[0].start + first).update(from: pair.colors[0].start, count: count)
            for plane in 1...2 {
                let output = halved[plane].start + row * squares.x
                gb_halve_plane(
                    pair.colors[plane].start, alpha?.start.advanced(by: first), width, rowCount, output)
            }
        }
        withExtendedLifetime(pair) {}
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
