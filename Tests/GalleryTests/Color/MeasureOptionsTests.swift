import GalleryColor
import Testing

struct MeasureOptionsTests {
    let noise = Picture.noise(40, 20, seed: 1, isOpaque: false)

    /// The mean color of `noise`, counting only the pixels for which `isInside` holds.
    func mean(where isInside: (Int, Int) -> Bool) -> Levels {
        Picture(40, 20) { isInside($0, $1) ? noise[$0, $1] : .zero }.mean()
    }

    @Test func regionsHoldTheRightPixels() throws {
        let regions: [String: (Int, Int) -> Bool] = [
            "top": { $1 < 2 }, "bottom": { $1 >= 18 }, "left": { x, _ in x < 4 },
            "right": { x, _ in x >= 36 },
            "edges": { !(4..<36).contains($0) || !(2..<18).contains($1) },
            "0.25,0.5,0.5,0.25": { (10..<30).contains($0) && (10..<15).contains($1) },
            "0.999,0,0.001,0.001": { $0 == 39 && $1 == 0 },
        ]
        for (text, isInside) in regions {
            let region = try #require(ImageRegion(text))
            #expect(region.description == text)
            expectColor(
                try noise.measure(MeasureOptions(region: region)).color, near: mean(where: isInside),
                within: 1e-9, text)
            #expect(try Picture.flat(1, 2, 3, size: 1).measure(MeasureOptions(region: region)).coverage == 1)
        }
    }

    @Test(arguments: [
        "middle", "0,0,1", "0,0,0,1", "0.5,0,0.6,1", "-0.1,0,1,1", "0,0,nan,1", "0,0,1,inf", "0,0,100,100",
        "",
    ])
    func refusesBadRegions(text: String) { #expect(ImageRegion(text) == nil) }

    @Test func ignoresWithinTheToleranceInEveryChannel() throws {
        let pixels: [Picture.Pixel] = [
            [247, 255, 250, 255], [246, 255, 255, 255], [0, 0, 0, 255], [0, 1, 0, 255],
        ]
        let picture = Picture(4, 1) { x, _ in pixels[x] }
        let result = try picture.measure(
            MeasureOptions(ignored: [IgnoredColor(.white), IgnoredColor(.black, tolerance: 0)]))
        expectColor(result.color, near: [123, 128, 127.5])
        #expect(result.coverage == 0.5)
        #expect(
            try picture.measure(MeasureOptions(ignored: [IgnoredColor(.white, tolerance: 255)])).color == nil)
    }

    @Test func backdropComesBeforeIgnoring() throws {
        let picture = Picture(2, 1) { x, _ in x == 0 ? [255, 0, 0, 51] : [0, 255, 0, 0] }
        let composited = try picture.measure(MeasureOptions(backdrop: .white))
        expectColor(composited.color, near: [255, 229.5, 229.5])
        #expect(composited.coverage == 1)
        expectColor(
            try picture.measure(MeasureOptions(ignored: [IgnoredColor(.white)], backdrop: .white)).color,
            near: [255, 204, 204])
    }

    @Test(arguments: [3, 8]) func palettesHoldTrueColors(size: Int) throws {
        let flag = Picture(10, 2) { x, _ in
            x < 5 ? [0, 85, 164, 255] : (x < 8 ? [255, 255, 255, 255] : [239, 65, 53, 255])
        }
        let result = try flag.measure(MeasureOptions(method: .dominant, paletteSize: size))
        #expect(
            result.palette.map { "\($0.color) \($0.share)" } == ["#0055a4 0.5", "#ffffff 0.3", "#ef4135 0.2"])
        #expect(result.color?.hex == "#0055a4")
        #expect(
            try Picture.flat(255, 255, 255).measure(MeasureOptions(paletteSize: size)).palette.map(\.color)
                == [.white])
    }

    @Test func dominantWeighsByAlpha() throws {
        let result = try Picture(4, 1) { x, _ in x == 0 ? [255, 0, 0, 255] : [0, 0, 255, 40] }.measure(
            MeasureOptions(method: .dominant))
        #expect(result.color?.hex == "#ff0000")
        #expect(result.palette.isEmpty)
    }

    @Test func palettesAddUpToTheMeanInAnyOrder() throws {
        for seed in 1...8 {
            let picture = Picture.noise(16, 12, seed: seed, isOpaque: false)
            let palette = try picture.measure(MeasureOptions(paletteSize: seed)).palette
            #expect(palette.count == seed)
            #expect(palette.map(\.share) == palette.map(\.share).sorted(by: >))
            #expect(
                distance(palette.reduce(.zero) { $0 + $1.color.levels * $1.share }, picture.mean()) < 1e-9)
            #expect(
                try Picture(12, 16) { picture[15 - $1, $0] }.measure(MeasureOptions(paletteSize: seed))
                    .palette == palette)
        }
    }
}
