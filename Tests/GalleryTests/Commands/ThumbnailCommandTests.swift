import Foundation
import GalleryColor
import GalleryRecords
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
        try folder.write(name, ascii("kept"))
        #expect(try Run(command, in: folder).output == first.output)
        #expect(try folder.text(name) == "kept")
        #expect(try names().count == 4)
    }

    @Test(.needs(tools: "prlimit")) func aFailedWriteLeavesNoHalfFileAndCostsNoOtherItsResult() throws {
        try folder.write("noise.png", Picture.noise(200, 200, seed: 1).png())
        let line = "analyze noise.png a --thumbnails 200 --thumbnail-folder small -f jsonl"
        let done = try Child(line, in: folder, wrapper: "prlimit --fsize=6000").finish()
        #expect(
            try ManifestReader.records(in: ascii(done.output)).records.map(\.error?.code) == [
                .unwritable, nil,
            ])
        #expect(try names().count == 1)
    }

    @Test(.needs(tools: "exiftool"), arguments: ["jsonl", "csv"]) func metadataComesBackFromAManifest(
        format: String
    ) throws {
        let tags =
            "-DateTimeOriginal=2024:05:01T18:30:00 -OffsetTimeOriginal=+02:00 -XMP:Title=Pier -Artist=Ann -GPSLatitude=12.345"
        try folder.write(
            "a/x.jpg", Tool.convert(["in": folder.bytes("a/x.jpg")], "exiftool -m \(tags) in -o out"))
        let run = try Run(
            "analyze @a --metadata --thumbnails 30 --thumbnail-folder @small -f \(format)", in: folder)
        let record = try ManifestReader.records(in: run.outputBytes).records[0]
        #expect(
            [record.metadata.taken, record.title, record.metadata.creator] == [
                "2024-05-01T18:30:00+02:00", "Pier", "Ann",
            ])
        #expect(record.thumbnails.map(\.height) == [20])
        #expect(try !Run("analyze @a -f \(format)", in: folder).output.contains("Pier"))
    }

    @Test(arguments: [
        "--thumbnails 30", "--thumbnail-folder @s", "--quality 50", "--thumbnails 0 --thumbnail-folder @s",
    ])
    func refusesWrongUsage(options: String) throws {
        #expect(try Run("analyze @a \(options)", in: folder).status == 2)
    }
}
