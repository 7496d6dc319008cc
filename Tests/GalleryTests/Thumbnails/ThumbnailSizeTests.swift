import GalleryColor
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct ThumbnailSizeTests {
    private func tree(_ sizes: String, of width: Int, _ height: Int) -> ThumbnailTree {
        ThumbnailTree(ThumbnailOptions(sizes).specs, header: ImageHeader(width: width, height: height))
    }

    @Test(arguments: [
        ("1600", [4032, 3024], [1600, 1200]), ("1600", [3024, 4032], [1200, 1600]),
        ("1600w", [3024, 4032], [1600, 2133]), ("300h", [4032, 3024], [400, 300]),
        ("800w", [300, 200], [300, 200]), ("256x256", [4032, 3024], [256, 256]),
        ("256x256", [300, 200], [200, 200]), ("1200x630", [600, 900], [600, 315]),
        ("1000x1", [10, 10], [10, 1]), ("1w", [9000, 2], [1, 1]), ("900w", [1000, 32766], [500, 16383]),
    ])
    func pixelSizes(size: String, picture: [Int], expected: [Int]) {
        #expect(tree(size, of: picture[0], picture[1]).frames[0].size == SIMD2(expected))
    }

    @Test(arguments: ["", "0", "16384", "w", "-5w", "5wh", "5x", "x5", "5x5x5", "5x0", "1.5", "5 w"])
    func refusesOtherSizes(text: String) { #expect(ThumbnailOptions.Size(text) == nil) }

    @Test func eachSizeComesInEachFormatInOrder() throws {
        let options = ThumbnailOptions("30,900w,40x20,30", .png, .init(.jpeg, quality: 20), .jpeg)
        let thumbnails = try options.thumbnails(of: Picture.photo(300, 200).png())
        let sizes = ["30 20", "300 200", "40 20", "30 20"]
        #expect(
            thumbnails.map { "\($0.width) \($0.height) \($0.format.rawValue)" }
                == sizes.flatMap { ["\($0) png", "\($0) jpeg", "\($0) jpeg"] })
        for thumbnail in thumbnails {
            let record = try analyze(thumbnail.data)
            #expect([record.width, record.height] == [thumbnail.width, thumbnail.height])
            #expect(record.format == thumbnail.format.rawValue)
        }
        #expect(thumbnails[4].data.count < thumbnails[5].data.count)
    }

    @Test(arguments: [
        ([0.5, 0.5], 50.5), ([0.0, 0.9], 0.0), ([1.0, 0.0], 101.0), ([0.4, 0.5], 30.4),
        ([Double.nan, 7], 0.0),
    ])
    func aCropKeepsItsFocusNearestToItsMiddle(focus: [Double], left: Double) throws {
        let picture = Picture.noise(201, 100, seed: 1)
        var options = ThumbnailOptions("30x30", .png)
        options.focus = SIMD2(focus)
        let crop = try options.pictures(of: picture.png())[0]
        #expect(crop.distance(fromResizeOf: picture, window: [left, 0, left + 100, 100]) < 0.75)
    }

    @Test func aCropThatIsNotShrunkKeepsThePicturesPixels() throws {
        let picture = Picture.noise(25, 20, seed: 2)
        let crop = try ThumbnailOptions("64x64", .png).pictures(of: picture.png())[0]
        #expect(crop.pixels == Picture(20, 20) { x, y in picture[x + 2, y] }.pixels)
    }

    @Test(.needs(.rsvg, .expat)) func aDrawingIsEnlargedToFillABox() throws {
        let shapes = "<path d='M0 0h30v10H0z' fill='#f00'/><path d='M10 0h10v10H10z' fill='#00f'/>"
        let folder = try Folder([
            "a.svg": ascii("<svg xmlns='http://www.w3.org/2000/svg' width='30' height='10'>\(shapes)</svg>")
        ])
        let run = try Run("analyze @a.svg --thumbnails 90x90,60w --thumbnail-folder @s -f jsonl", in: folder)
        let thumbnails = try run.records()[0].thumbnails
        #expect(thumbnails.map { [$0.width, $0.height] } == [[90, 90], [60, 20]])
        let crop = try folder.bytes(String(thumbnails[0].path!.description.dropFirst()))
        expectColor(try analyze(crop).color, near: [0, 0, 255], within: 2)
    }

    @Test func whatIsHeldFollowsTheLargestThumbnail() {
        var random = SeededRandom(5)
        for _ in 0..<200 {
            let largest = random.int(200...4000)
            let sizes = [largest] + (0..<random.int(0...31)).map { _ in random.int(largest / 3...largest) }
            let tree = tree(sizes.map(String.init).joined(separator: ","), of: 9000, 6000)
            #expect(tree.heldPixelCount < 4 * tree.frames[0].pixelCount)
        }
    }

    @Test(arguments: [false, true]) func manySizesComeFromAMaster(isJPEG: Bool) throws {
        let sizes = "100,98,96,94,92,90,88,86,40x40"
        #expect(tree(sizes, of: 400, 300).master != nil)
        let picture = Picture.waves(400, 300, reduction: 2)
        let bytes = isJPEG ? JPEGFixture(quality: 98).encode(picture) : picture.png()
        let thumbnails = try ThumbnailOptions(sizes, .png).pictures(of: bytes)
        let tolerance: Double = isJPEG ? 3 : 1.5
        for thumbnail in thumbnails.dropLast() {
            #expect(thumbnail.distance(fromResizeOf: picture) < tolerance)
        }
        #expect(thumbnails[8].distance(fromResizeOf: picture, window: [50, 0, 350, 300]) < tolerance)
    }
}
