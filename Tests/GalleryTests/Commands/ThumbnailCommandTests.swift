import Foundation
import GalleryColor
import GalleryManifests
import GalleryRecords
import GallerySystem
import Testing

struct ThumbnailCommandTests {
    private let folder: Folder

    init() throws {
        folder = try Folder(["a/x.jpg": Picture.photo(90, 60).jpeg, "b/x.jpg": Picture.photo(60, 90).jpeg])
    }

    private func names() throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder["small"]).sorted()
    }

    @Test func aSecondRunFindsItsFilesAndTakesNoneForAnInput() throws {
        let command = "analyze @ -r --thumbnails 30,60 --thumbnail-folder @small -f jsonl --explain"
        let first = try Run(command, in: folder)
        let copies = try first.records().flatMap(\.thumbnails)
        #expect(copies.map { [$0.width, $0.height] } == [[30, 20], [60, 40], [20, 30], [40, 60]])
        #expect(try copies.compactMap { $0.path?.description }.sorted() == names().map { "@small/" + $0 })
        let name = "small/" + (try names()[0])
        let kept = ascii("kept") + [0xff, 0xd9]
        try folder.write(name, folder.bytes(name) + kept)
        #expect(try Run(command, in: folder).output == first.output)
        #expect(try folder.bytes(name).suffix(kept.count) == kept)
        #expect(try names().count == 4)
    }

    @Test(.needs(.webP, .avif), arguments: ["jpeg", "png", "webp", "avif"])
    func aThumbnailThatIsCutShortIsMadeAgain(format: String) throws {
        let command =
            "analyze @a --thumbnails 60 --thumbnail-folder @small --thumbnail-format \(format) --explain"
        _ = try Run(command, in: folder)
        let name = "small/" + (try names()[0])
        let whole = try folder.bytes(name)
        for count in [0, 8, 32, whole.count / 2, whole.count - 1] {
            try folder.write(name, whole.prefix(count))
            #expect(try Run(command, in: folder).status == 0)
            #expect(try folder.bytes(name) == whole)
        }
        let before = try FileSystem.status(of: ImagePath(folder[name]))
        _ = try Run(command, in: folder)
        #expect(try FileSystem.status(of: ImagePath(folder[name])) == before)
    }

    @Test(.needs(.rsvg)) func aSecondRunGivesADrawingsThumbnailsTheirTrueSize() throws {
        let drawing =
            "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='7.5'><path d='M0 0h20v8H0z'/></svg>"
        try folder.write("d.svg", ascii(drawing))
        for _ in 0..<2 {
            let run = try Run(
                "analyze @d.svg --thumbnails 800,80 --thumbnail-folder @small -f jsonl", in: folder)
            #expect(
                try run.records()[0].thumbnails.map { [$0.width, $0.height] } == [[800, 300], [80, 30]])
        }
    }

    @Test func aSecondRunFindsWidthsCropsAndFormats() throws {
        try folder.write("a/y.png", Picture.flat(9, 9, 9, alpha: 99, size: 40).png())
        let command =
            "analyze @a @small --thumbnails 30w,20h,10x10 --thumbnail-format jpg:50,png --thumbnail-folder @small -f jsonl"
        try FileSystem.makeFolder(ImagePath(folder["small"]))
        let first = try Run(command, in: folder)
        let formats = try first.records().map { $0.thumbnails.map(\.format.rawValue) }
        #expect(
            formats == [["jpeg", "png", "jpeg", "png", "jpeg", "png"], Array(repeating: "png", count: 6)])
        #expect(try names().count == 12)
        #expect(try Run(command, in: folder).output == first.output)
    }

    @Test func everySettingIsPartOfAName() throws {
        try folder.write("c.png", Picture.noise(60, 40, seed: 1, isOpaque: false).png())
        let settings = [
            "", "--focus 0,0", "--keep-credits", "--thumbnail-backdrop #fff", "--thumbnail-backdrop #000",
            "--quality 9",
        ]
        for setting in settings {
            _ = try Run("analyze @c.png --thumbnails 9x9 --thumbnail-folder @small \(setting)", in: folder)
        }
        #expect(try names().count == settings.count)
    }

    @Test func oneNameNeverHoldsTwoContents() throws {
        try folder.write("c.jpg", Picture.photo(640, 480).jpeg)
        var contents: [String: [UInt8]] = [:]
        for (index, sizes) in ["32", "160,32", "32,160", "160", "320,160,32", "320,32", "999,32", "640,32"]
            .enumerated()
        {
            _ = try Run("analyze @c.jpg --thumbnails \(sizes) --thumbnail-folder @s\(index)", in: folder)
            for name in try FileManager.default.contentsOfDirectory(atPath: folder["s\(index)"]) {
                let bytes = try folder.bytes("s\(index)/\(name)")
                #expect(contents.updateValue(bytes, forKey: name) ?? bytes == bytes, "\(name) of \(sizes)")
            }
        }
        // A thumbnail's name depends neither on the order of the sizes nor on which smaller sizes are made.
        #expect(contents.keys.count { $0.hasSuffix("-160.jpg") } == 2)
    }

    @Test func whatKilledRunsLeftGoesButNotWhatARunIsWriting() throws {
        let leftovers = try ["small/", ""].map { try folder.write($0 + ".gallerybg-1z.tmp", ascii("half")) }
        let underWay = try ReplacementFile(replacing: ImagePath(folder["small/other.jpg"]))
        #expect(
            try Run("analyze @a --thumbnails 9 --thumbnail-folder @small -o @m.json", in: folder).status == 0)
        #expect(leftovers.filter(FileManager.default.fileExists) == [])
        try underWay.commit()
        #expect(try names().contains("other.jpg"))
    }

    @Test(.needs(tools: "prlimit")) func aFailedWriteLeavesNoHalfFileAndCostsNoOtherItsResult() throws {
        try folder.write("noise.png", Picture.noise(200, 200, seed: 1).png())
        let line = "analyze noise.png a --thumbnails 200 --thumbnail-folder small -f jsonl"
        let done = try Child(line, in: folder, wrapper: "prlimit --fsize=6000").finish()
        #expect(
            try SavedRecords(bytes: ascii(done.output)).records.map(\.error?.code) == [
                .unwritable, nil,
            ])
        #expect(try names().count == 1)
    }

    @Test(.needs(.expat, tools: "exiftool"), arguments: ["jsonl", "csv"]) func metadataComesBackFromAManifest(
        format: String
    ) throws {
        let tags =
            "-DateTimeOriginal=2024:05:01T18:30:00 -OffsetTimeOriginal=+02:00 -XMP:Title=Pier -Artist=Ann -GPSLatitude=12.345"
        try folder.write(
            "a/x.jpg", Tool.convert(["in": folder.bytes("a/x.jpg")], "exiftool -m \(tags) in -o out"))
        let run = try Run(
            "analyze @a --metadata --thumbnails 30 --thumbnail-folder @small -f \(format)", in: folder)
        let record = try SavedRecords(bytes: run.outputBytes).records[0]
        #expect(
            [record.metadata.taken, record.title, record.metadata.creator] == [
                "2024-05-01T18:30:00+02:00", "Pier", "Ann",
            ])
        #expect(record.thumbnails.map(\.height) == [20])
        #expect(try !Run("analyze @a -f \(format)", in: folder).output.contains("Pier"))
    }

    @Test(arguments: [
        "--thumbnails 30", "--thumbnail-folder @s", "--quality 50", "--thumbnails 0 --thumbnail-folder @s",
        "--focus 0,0", "--keep-credits", "--thumbnails 9x9 --thumbnail-folder @s --focus 2,0",
        "--thumbnails 9x9 --thumbnail-folder @s --focus 0.5",
        "--thumbnails 9 --thumbnail-folder @s --thumbnail-format jpeg:0",
        "--thumbnails 9 --thumbnail-folder @s --thumbnail-format jpeg,",
        "--thumbnails 9 --thumbnail-folder @s --thumbnail-backdrop #fff8",
    ])
    func refusesWrongUsage(options: String) throws {
        #expect(try Run("analyze @a \(options)", in: folder).status == 2)
    }
}
