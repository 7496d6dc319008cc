import GalleryColor

/// Tells whether a HEIC's embedded preview matches its picture. An editor may have changed only the picture.
struct EmbeddedPreviewCheck {
    /// In levels. Phones make the preview separately, so a good one's mean is up to 7 from a tile's.
    private static let largestDifference: Double = 10
    private static let largestShapeError: Double = 0.02

    let picture: TiledPicture
    let preview: TiledPicture

    func passes() throws(ImageError) -> Bool {
        let whole = picture.header
        let small = preview.header
        let scale = SIMD2(
            Double(small.width) / Double(whole.width), Double(small.height) / Double(whole.height))
        guard picture.isOpaque, preview.isOpaque, preview.layout.tiles.count == 1,
            small.orientation == whole.orientation,
            small.color == whole.color, abs(scale.x / scale.y - 1) <= Self.largestShapeError, scale.x < 1,
            picture.layout.tiles.count > 1
        else { return false }

        // Comparing a tile off the middle and off both diagonals also detects a flipped picture.
        let rows = picture.layout.tiles.count / picture.layout.columns
        let index = rows / 2 * picture.layout.columns + (picture.layout.columns - 1) / 4
        let area = picture.layout.area(ofTile: index).clamped(to: whole.area)
        func scaled(_ span: Range<Int>, by factor: Double) -> Range<Int> {
            Int(
                (Double(span.lowerBound) * factor).rounded())..<Int(
                    (Double(span.upperBound) * factor).rounded())
        }
        let part = PixelArea(x: scaled(area.x, by: scale.x), y: scaled(area.y, by: scale.y)).clamped(
            to: small.area)
        guard part.pixelCount > 0 else { return false }
        let difference =
            try mean(of: picture, tile: index, within: area) - mean(of: preview, tile: 0, within: part)
        return max(difference.max(), -difference.min()) <= Self.largestDifference
    }

    /// The mean color of part of a tile, in levels of the file's own color space.
    private func mean(of picture: TiledPicture, tile: Int, within area: PixelArea) throws(ImageError)
        -> SIMD3<Double>
    {
        var request = Survey.Request(areas: [area], tolerance: nil)
        request.effort = 0.02
        var sums = SIMD4<Double>.zero
        func add(_ run: SampleRun, _: RunPlacement, _: PixelArea) {
            let white = Double((1 << run.layout.bits) - 1)
            for index in 0..<3 * run.count {
                let sample =
                    run.layout.bits > 8
                    ? run.start.load(fromByteOffset: 2 * index, as: UInt16.self)
                    : UInt16(run.start.load(fromByteOffset: index, as: UInt8.self))
                sums[index % 3] += Double(sample) * 255 / white
            }
            sums.w += Double(run.count)
        }
        let decoder = try picture.makeDecoder(pixelCount: preview.header.area.pixelCount)
        try picture.decodeTile(tile, with: decoder, isExact: false).serve(
            Survey(request, addReduced: add, addPatch: { _ in }))
        return withExtendedLifetime(decoder) { SIMD3(sums.x, sums.y, sums.z) / sums.w }
    }
}
