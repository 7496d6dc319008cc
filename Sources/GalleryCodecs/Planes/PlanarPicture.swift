internal import CGalleryShims
import GalleryColor

/// A decoded picture, or one tile of it, that is still in planes of luma and chroma.
///
/// Invariant: the planes outlive this value, and hold all of `area`.
struct PlanarPicture {
    /// How many pixels a survey samples. Even black and white noise then has a standard error of 0.2 levels.
    static let pixelsDrawn: Double = 450_000
    static func bt601(isFullRange: Bool) -> gb_matrix {
        let shares = PlaneFormat.usualShares
        return gb_matrix(
            red_share: shares.x, blue_share: shares.y, is_full_range: isFullRange, is_coarse: false)
    }

    /// The matrix for an H.273 code, or nil for those that are not a plain weighting of red, green and blue.
    static func matrix(code: Int, isFullRange: Bool) -> gb_matrix? {
        switch code {
        case 1: gb_matrix(red_share: 0.2126, blue_share: 0.0722, is_full_range: isFullRange, is_coarse: false)
        case 2, 5, 6: bt601(isFullRange: isFullRange)
        case 9: gb_matrix(red_share: 0.2627, blue_share: 0.0593, is_full_range: isFullRange, is_coarse: false)
        default: nil
        }
    }

    let planes: gb_planes
    let matrix: gb_matrix
    /// Where the planes' first pixel lies in the whole picture, which may be outside of it.
    var origin: (x: Int, y: Int) = (0, 0)
    /// A WebP's full decode is converted by libwebp, whose rounding the picked pixels must share.
    var isWebP: Bool = false

    var area: PixelArea {
        PixelArea(x: origin.x..<origin.x + Int(planes.width), y: origin.y..<origin.y + Int(planes.height))
    }

    private var layout: SampleLayout {
        SampleLayout(model: .rgb, bits: matrix.is_coarse ? 8 : Int(planes.bits))
    }

    /// Converts one pixel of each square of a grid, which spares upsampling and converting the rest.
    func serve(_ survey: Survey) {
        if let places = survey.request.places { return pick(places, for: survey) }
        let pixelCount = survey.request.areas.reduce(0) { $0 + $1.pixelCount }
        let share = Double(pixelCount) / (Self.pixelsDrawn * survey.request.effort)
        let side = max(Int(share.squareRoot().rounded()), 1)
        let output = Scratch<UInt16>(capacity: 3 * Int(planes.width))
        for part in survey.request.areas.map({ $0.clamped(to: area) }) where part.pixelCount > 0 {
            let row = SampleRun(
                start: output.start, count: part.x.count.dividedRoundingUp(by: side), layout: layout)
            for top in stride(from: part.y.lowerBound, to: part.y.upperBound, by: side) {
                let squares = gb_squares(
                    left: Int32(part.x.lowerBound - origin.x), right: Int32(part.x.upperBound - origin.x),
                    top: Int32(top - origin.y), bottom: Int32(min(top + side, part.y.upperBound) - origin.y),
                    side: Int32(side))
                let seed = UInt64(top) << 32 | UInt64(part.x.lowerBound)
                withUnsafePointer(to: planes) { gb_draw_pixels($0, matrix, squares, seed, output.start) }
                survey.addReduced(row, RunPlacement(x: part.x.lowerBound, y: top, size: side), part)
            }
        }
        withExtendedLifetime(output) {}
    }

    /// Converts the pixels at the `places` that lie within these planes.
    private func pick(_ places: SamplePlaces, for survey: Survey) {
        var points: [gb_point] = []
        for y in area.y {
            places.forEachColumn(inRow: y, within: area.x) {
                points.append(gb_point(x: Int32($0 - origin.x), y: Int32(y - origin.y)))
            }
        }
        guard !points.isEmpty else { return }
        let output = Scratch<UInt16>(capacity: 3 * points.count)
        let pickPixels = isWebP ? gb_pick_webp_pixels : gb_pick_pixels
        withUnsafePointer(to: planes) { pickPixels($0, matrix, points, points.count, output.start) }
        survey.addReduced(
            SampleRun(start: output.start, count: points.count, layout: layout), RunPlacement(y: origin.y),
            area)
        withExtendedLifetime(output) {}
    }

    /// Delivers the part within the sink's canvas as planes, or as pixels if asked. The origin must be even.
    func deliverPlanes(to sink: any PixelSink) throws(ImageError) {
        guard !sink.wantedPlanes.isEmpty else {
            return try deliver(to: sink, alpha: nil, isPremultiplied: false)
        }
        let part = area.clamped(to: sink.canvas)
        guard part.pixelCount > 0 else { return }
        for request in sink.wantedPlanes {
            try sink.add(rows(ofChroma: request.isChroma, in: part), for: request)
        }
    }

    private func rows(ofChroma isChroma: Bool, in part: PixelArea) -> PlaneRows {
        let pitch: SIMD2<Int> =
            isChroma ? SIMD2(1 << planes.chroma_shift_x, 1 << planes.chroma_shift_y) : .one
        let skipped = SIMD2(part.x.lowerBound - origin.x, part.y.lowerBound - origin.y) / pitch
        let sampleBytes = planes.bits > 8 ? 2 : 1
        let stored =
            isChroma
            ? [(planes.samples.1, planes.strides.1), (planes.samples.2, planes.strides.2)]
            : [(planes.samples.0, planes.strides.0)]
        let starts = stored.compactMap { start, stride in
            start.map {
                (UnsafeRawPointer($0) + skipped.y * Int(stride) + skipped.x * sampleBytes, Int(stride))
            }
        }

        // Narrow range runs from 16 to 235 for luma and to 240 for chroma, times this for deeper samples.
        let unit = Double(1 << (planes.bits - 8))
        let steps = matrix.is_full_range ? 256 * unit - 1 : (isChroma ? 224 : 219) * unit
        let gain = 255 / steps
        let black = matrix.is_full_range ? 0 : 16 * unit
        return PlaneRows(
            planes: starts,
            area: PixelArea(
                x: part.x.lowerBound / pitch.x..<part.x.upperBound.dividedRoundingUp(by: pitch.x),
                y: part.y.lowerBound / pitch.y..<part.y.upperBound.dividedRoundingUp(by: pitch.y)),
            pitch: pitch, isDeep: sampleBytes > 1, gain: gain,
            offset: isChroma ? 128 - 128 * unit * gain : -black * gain)
    }

    /// Converts every pixel within the sink's canvas. `alpha` must have the same size and depth.
    func deliver(to sink: any PixelSink, alpha: gb_planes?, isPremultiplied: Bool) throws(ImageError) {
        let part = area.clamped(to: sink.canvas)
        let output = Scratch<UInt16>(capacity: 4 * part.x.count)
        var layout = layout
        layout.hasAlpha = alpha != nil
        layout.isPremultiplied = alpha != nil && isPremultiplied
        let both = [planes] + (alpha.map { [$0] } ?? [])
        for y in part.y where !part.x.isEmpty {
            both.withUnsafeBufferPointer { both in
                gb_convert_row(
                    both.baseAddress, alpha == nil ? nil : both.baseAddress! + 1, matrix, Int32(y - origin.y),
                    Int32(part.x.lowerBound - origin.x), Int32(part.x.upperBound - origin.x), output.start)
            }
            let row = SampleRun(start: output.start, count: part.x.count, layout: layout)
            try sink.add(row, at: RunPlacement(x: part.x.lowerBound, y: y))
        }
        withExtendedLifetime(output) {}
    }
}
