import GalleryColor
import Testing

struct SamplingCanvasTests {
    /// Measures a picture through an imitation of a platform's drawing. A canvas pixel takes the picture's
    /// pixel under its center or, with smoothing, the mean of the pixels that it covers in that row.
    private func measure(
        width: Int, height: Int, orientation: Int = 1, _ options: MeasureOptions = MeasureOptions(),
        pixel: (_ x: Int, _ y: Int) -> SIMD4<UInt8>
    ) throws -> ColorMeasurement {
        let canvas = try SamplingCanvas(
            pictureWidth: Double(width), height: Double(height), exifOrientation: orientation)
        #expect(max(canvas.width, canvas.height) <= 384)
        return try canvas.measure(options) { bytes, isSmooth in
            for y in 0..<canvas.height {
                let row = (2 * y + 1) * height / (2 * canvas.height)
                for x in 0..<canvas.width {
                    // In these units a picture pixel is `canvas.width` wide, and a canvas pixel `width`.
                    let covered = x * width..<(x + 1) * width
                    var sum = SIMD4<Double>.zero
                    for column in covered.lowerBound / canvas.width...(covered.upperBound - 1) / canvas.width
                    {
                        let overlap = covered.clamped(to: column * canvas.width..<(column + 1) * canvas.width)
                        sum += SIMD4(pixel(column, row)) * Double(overlap.count)
                    }
                    let smooth = SIMD4<UInt8>(sum / Double(width), rounding: .toNearestOrEven)
                    let sharp = pixel((2 * x + 1) * width / (2 * canvas.width), row)
                    bytes?.storeBytes(
                        of: isSmooth ? smooth : sharp, toByteOffset: y * canvas.bytesPerRow + 4 * x,
                        as: SIMD4<UInt8>.self)
                }
            }
        }
    }

    /// `cell` is the ambient grid's cell where the Exif standard puts the stored top left corner.
    @Test(arguments: zip(1...8, [0, 2, 8, 6, 0, 2, 8, 6]))
    func thePictureIsMeasuredUpright(orientation: Int, cell: Int) throws {
        let options = MeasureOptions(include: [.ambient, .thumbHash])
        let found = try measure(width: 60, height: 30, orientation: orientation, options) { x, y in
            SIMD4(x < 20 && y < 10 ? 255 : 0, 0, 0, 255)
        }
        #expect(found.ambient?.colors.map(\.red) == (0..<9).map { $0 == cell ? 1 : 0 })
        #expect(found.thumbHash.map { $0.aspectRatio > 1 } == (orientation < 5))
    }

    @Test(arguments: [1024, 1536, 3072, 4032, 8064], [2, 3, 4, 8])
    func thinRedLinesAverageToPinkButStayRed(width: Int, period: Int) throws {
        func measure(_ options: MeasureOptions) throws -> ColorMeasurement {
            try self.measure(width: width, height: 4, options) { x, _ in
                x % period == 0 ? SIMD4(255, 0, 0, 255) : SIMD4(repeating: 255)
            }
        }
        let plain = try measure(MeasureOptions(include: [.ambient]))
        let pink = 255 - 255 / Double(period)
        // The tolerance allows for rounding the canvas's pixels to whole levels.
        expectColor(plain.color, near: [255, pink, pink], within: 0.5)
        let all = try measure(MeasureOptions(paletteSize: 2, include: Extra.all))
        #expect(all.color == plain.color)
        #expect(all.ambient == plain.ambient)
        #expect(all.accent?.hex == "#ff0000")
        #expect(Set(all.palette.map(\.color.hex)) == ["#ff0000", "#ffffff"])
        #expect(try measure(MeasureOptions(ignored: [IgnoredColor(.white)])).color?.hex == "#ff0000")
    }

    @Test func whatIsNotDrawnIsClearAndColorsArePremultiplied() throws {
        let found = try measure(width: 2, height: 1) { x, _ in x == 0 ? SIMD4(51, 0, 0, 51) : .zero }
        #expect(found.color?.hex == "#ff0000")
        #expect(abs(found.coverage - 0.1) < 1e-9)
    }

    @Test(arguments: [0, -1, .nan, Double.infinity]) func anEmptyImageIsAnError(side: Double) {
        #expect(throws: ImageError(.notAnImage, "the image has no pixels")) {
            try SamplingCanvas(pictureWidth: 10, height: side, exifOrientation: 1)
        }
    }
}
