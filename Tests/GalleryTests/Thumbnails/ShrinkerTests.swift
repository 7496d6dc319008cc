import GalleryColor
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct ShrinkerTests {
    private func grid(_ size: SIMD2<Int>, over whole: SIMD2<Int>) -> SampleGrid {
        SampleGrid(
            x: SampleAxis(length: whole.x, pitch: 1).divided(into: size.x),
            y: SampleAxis(length: whole.y, pitch: 1).divided(into: size.y))
    }

    /// The shrunk pixels, with premultiplied alpha. The input is fed bottom up, in columns `piece` wide.
    private func shrunk(_ picture: Picture, to size: SIMD2<Int>, kernels: Kernels, inPieces piece: Int)
        -> [Picture.Pixel]
    {
        let whole = SIMD2(picture.width, picture.height)
        let band = SampleBand(
            from: grid(whole, over: whole), planeCount: 4, to: [.init(grid: grid(size, over: whole))],
            kernels: kernels)
        picture.samples(4).withUnsafeBufferPointer { bytes in
            for x in stride(from: 0, to: picture.width, by: piece) {
                for y in (0..<picture.height).reversed() {
                    let start = bytes.baseAddress! + 4 * (y * picture.width + x)
                    let run = PixelRun(start: start, count: min(piece, picture.width - x), channels: 4)
                    _ = band.add(run, at: RunPlacement(x: x, y: y))
                }
            }
        }
        let planes = band.finish()[0]
        return (0..<size.x * size.y).map { index in
            Picture.Pixel((0..<4).map { planes.start(ofPlane: $0)[index] })
        }
    }

    @Test func shrinkingIsLanczosInAnyOrderAndOnAnyProcessor() {
        var random = SeededRandom(22)
        for round in 0..<30 {
            let picture = Picture.noise(
                random.int(5...148), random.int(4...36), seed: round, isOpaque: round % 2 == 0)
            let size = SIMD2(random.int(4...picture.width - 1), random.int(3...picture.height - 1))
            let piece = random.int(1...150)
            let pixels = shrunk(picture, to: size, kernels: .fastest, inPieces: piece)
            #expect(pixels == shrunk(picture, to: size, kernels: .portable, inPieces: piece))
            let (x, y) = (random.int(0...size.x - 1), random.int(0...size.y - 1))
            let found = SIMD4<Double>(pixels[y * size.x + x])
            let share = found.w / 255
            let error = found - picture.lanczos(x: x, y: y, of: size) * [share, share, share, 1]
            #expect(max(error.max(), -error.min()) < 0.75, "round \(round)")
        }
    }

    @Test func aFlatColorStaysExactAtAnyReduction() {
        var random = SeededRandom(23)
        for _ in 0..<40 {
            let bytes = random.bytes(3)
            let pixel = Picture.Pixel(bytes[0], bytes[1], bytes[2], 255)
            let picture = Picture(random.int(9...900), random.int(9...60)) { _, _ in pixel }
            let size = SIMD2(random.int(1...9), random.int(1...9))
            #expect(Set(shrunk(picture, to: size, kernels: .fastest, inPieces: 900)) == [pixel])
        }
    }

    /// Fed as a left and a right half, the picture has more unfinished rows than the shrinker keeps at the
    /// source's width, so it sets them aside.
    @Test func rowsThatAreSetAsideComeOutTheSame() {
        let (whole, size) = (SIMD2(4200, 1100), SIMD2(350, 1000))
        var random = SeededRandom(24)
        let samples = random.bytes(whole.x + whole.y)
        func shrunk(columns: [Range<Int>]) -> [UInt8] {
            let band = SampleBand(
                from: grid(whole, over: whole), planeCount: 1, to: [.init(grid: grid(size, over: whole))])
            samples.withUnsafeBytes { bytes in
                for x in columns {
                    // Each row starts one sample further on.
                    let plane = (start: bytes.baseAddress! + x.lowerBound, stride: 1)
                    band.add(PlaneRows(levels: [plane], area: PixelArea(x: x, y: 0..<whole.y)))
                }
            }
            let planes = band.finish()[0]
            return Array(UnsafeBufferPointer(start: planes.start(ofPlane: 0), count: size.x * size.y))
        }
        let pairs = zip(shrunk(columns: [0..<whole.x]), shrunk(columns: [0..<2001, 2001..<whole.x]))
        #expect(pairs.allSatisfy { abs(Int($0) - Int($1)) <= 1 })
    }

    /// In the larger thumbnail, the resize overshoots white beside each stroke.
    @Test func aSmallerThumbnailIsNotDarkenedByALargerOnesClipping() throws {
        let strokes = Picture(300, 60) { x, _ in x % 7 == 0 ? [0, 0, 0, 255] : [255, 255, 255, 255] }
        let small = try ThumbnailOptions("280,30", .png).pictures(of: strokes.png())[1]
        #expect(abs(small.mean().x - strokes.mean().x) < 0.6)
    }

    @Test func anInterlacedPictureGivesTheSameThumbnails() throws {
        var fixture = Picture.noise(75, 53, seed: 3, isOpaque: false).pngFixture
        let options = ThumbnailOptions("60,20x20", .png)
        let plain = try options.thumbnails(of: fixture.bytes)
        fixture.isInterlaced = true
        #expect(try options.thumbnails(of: fixture.bytes) == plain)
    }
}
