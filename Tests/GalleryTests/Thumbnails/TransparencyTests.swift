import GalleryColor
import GallerySystem
import Testing

@testable import GalleryImaging

struct TransparencyTests {
    private func picture(alpha: (_ x: Int, _ y: Int) -> UInt8) -> Picture {
        Picture(200, 160) { x, y in [200, 120, 60, alpha(x, y)] }
    }

    private func formats(_ picture: Picture, _ sizes: String = "200,50") throws -> Set<Thumbnail.Format> {
        Set(try ThumbnailOptions(sizes).thumbnails(of: picture.png()).map(\.format))
    }

    @Test func whatNobodyCouldSeeIsOpaque() throws {
        #expect(try formats(picture { x, y in x + y == 0 ? 254 : 255 }) == [.jpeg])
        #expect(try formats(picture { x, y in x + y == 0 ? 248 : 255 }) == [.jpeg])
        #expect(try formats(picture { x, y in x == 90 && y == 70 ? 0 : 255 }, "20") == [.jpeg])
        let faint = try ThumbnailOptions("200", .png).pictures(
            of: picture { x, _ in UInt8(252 + x % 4) }.png())
        #expect(faint[0].distance(from: picture { _, _ in 255 }) <= 1)
        #expect(faint[0].coverage == 1)
    }

    @Test func whatAnyoneCouldSeeStays() throws {
        #expect(try formats(picture { _, _ in 250 }) == [.png])
        #expect(try formats(picture { x, y in x + y < 3 ? 0 : 255 }) == [.png])
        #expect(try formats(Picture.flat(1, 2, 3, alpha: 128, size: 1)) == [.png])
    }

    @Test(arguments: ThumbnailOptions.Gamut.allCases) func aBackdropMakesAJPEG(gamut: ThumbnailOptions.Gamut)
        throws
    {
        var options = ThumbnailOptions("50", .jpeg, .png)
        options.backdrop = color("#2080e0")
        options.gamut = gamut
        let gray = Picture(64, 64) { x, _ in [100, 100, 100, x < 32 ? 0 : 51] }
        let thumbnails = try options.thumbnails(of: gray.png(("cICP", [12, 13, 0, 1])))
        #expect(thumbnails.map(\.format) == [.jpeg, .png])
        for thumbnail in thumbnails {
            let left = try analyze(thumbnail.data, MeasureOptions(region: ImageRegion("0,0,0.3,1")!))
            expectColor(left.color, near: [32, 128, 224], within: 2.5)
            #expect(try analyze(thumbnail.data).coverage == 1)
        }
        guard gamut == .srgb else { return }
        let right = try analyze(thumbnails[1].data, MeasureOptions(region: ImageRegion("0.7,0,0.3,1")!))
        expectColor(right.color, near: 0.8 * Levels(32, 128, 224) + 20, within: 1)
    }

    @Test func whatACutFileLacksHasTheColorOfTheRestInACropToo() throws {
        let noise = Picture.noise(120, 120, seed: 1)
        let whole = Picture(120, 120) { x, y in [200, 120, 60, 255] &+ (noise[x, y] & [1, 1, 1, 0]) }.png()
        var options = ThumbnailOptions("60,100x10")
        options.focus = [0.5, 1]
        for thumbnail in try options.thumbnails(of: Array(whole.prefix(whole.count / 3))) {
            #expect(thumbnail.format == .jpeg)
            expectColor(try analyze(thumbnail.data).color, near: [200.5, 120.5, 60.5], within: 1.5)
        }
    }

    @Test func aCutInterlacedPictureKeepsItsColors() throws {
        let (noise, quarters) = (Picture.noise(160, 160, seed: 1), Picture.quarters(160, 160))
        var fixture = Picture(160, 160) { x, y in quarters[x, y] &+ (noise[x, y] & [1, 1, 1, 0]) }.pngFixture
        fixture.isInterlaced = true
        let cut = Array(fixture.bytes.prefix(fixture.bytes.count * 2 / 5))
        let thumbnail = try ThumbnailOptions("20", .png).thumbnails(of: cut)[0]
        let corner = try analyze(thumbnail.data, MeasureOptions(region: ImageRegion("0,0,0.25,0.25")!))
        expectColor(corner.color, near: [220.5, 30.5, 30.5], within: 1.5)
    }

    @Test func aFlatColorStaysFlatUpToItsEdge() throws {
        let logo = Picture(200, 160) { x, y in
            (x - 100) * (x - 100) + y * y < 6400 ? [200, 120, 60, 255] : [0, 255, 0, 0]
        }
        for thumbnail in try ThumbnailOptions("130,40", .png).pictures(of: logo.png()) {
            let shown = thumbnail.pixels.map { pixel in
                distance(Levels(Double(pixel.x), Double(pixel.y), Double(pixel.z)), [200, 120, 60])
                    * Double(pixel.w) / 255
            }
            #expect(shown.max()! <= 1)
        }
    }

    @Test func aTranslucentPNGHoldsOnlyTheColorsThatItCanShow() throws {
        let noise = Picture.noise(120, 90, seed: 1)
        let veil = Picture(120, 90) { x, y in noise[x, y] & [255, 255, 255, 15] }
        let thumbnail = try ThumbnailOptions("100", .png).pictures(of: veil.png())[0]
        #expect(Set(thumbnail.pixels.map(\.x)).count <= 16)
    }

    @Test(.needs(.webP, .avif), arguments: [Thumbnail.Format.png, .webP, .avif])
    func alphaIsLosslessAtAnyQuality(format: Thumbnail.Format) throws {
        let picture = Picture.noise(48, 40, seed: 4, isOpaque: false)
        let thumbnail = try ThumbnailOptions("48", .init(format, quality: 10)).pictures(of: picture.png())[0]
        #expect(thumbnail.pixels.map(\.w) == picture.pixels.map(\.w))
    }
}
