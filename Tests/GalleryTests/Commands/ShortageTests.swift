import Foundation
import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

/// Runs the command with few threads, few file descriptors, little address space, or no permission.
@Suite(.needs(tools: "prlimit", "setpriv", "timeout")) struct ShortageTests {
    let folder: Folder

    init() throws {
        folder = try Folder()
        let bytes = Picture.flat(200, 0, 0, size: 64).png()
        for index in 0..<40 { try folder.write("images/\(index % 4)/\(index).png", bytes) }
    }

    func run(_ line: String, limit: String = "") throws -> (status: Int32, output: String, errors: String) {
        try Child(line, in: folder, wrapper: "timeout -s KILL 100 \(Child.unprivileged) prlimit \(limit)")
            .finish()
    }

    @Test(arguments: ["--nproc=1", "--nproc=2", "--nofile=4", "--as=250000000", "--as=600000000"])
    func aBatchGoesOnWithWhatItCanGet(limit: String) throws {
        let done = try run("analyze images -r -j 32 -f jsonl", limit: limit)
        #expect(done.status == 0, "\(done.errors)")
        #expect(done.output.split(separator: "\n").count { $0.contains("#c80000") } == 40)
    }

    @Test(.needs(.littleCMS, .gif)) func aLibraryThatCannotLoadIsNotCalledMissing() throws {
        try folder.write("a.gif", GIFFixture.file(1, 1, palette: [], GIFFixture.frame([0], width: 1)))
        let press = JPEGFixture(
            space: .cmyk, segments: JPEGFixture.segments(profile: ProfileFixture.blackInkOnly))
        try folder.write("b.jpg", press.encode(.flat(1, 2, 3)))
        let lines = try run("analyze a.gif b.jpg -f jsonl", limit: "--nofile=4").output.split(separator: "\n")
        #expect(lines.count { $0.contains("out-of-resources") && $0.contains("too many open files") } == 2)
    }

    @Test func anImageThatCannotFitCostsOnlyItsOwnResult() throws {
        var huge = JPEGFixture(isProgressive: true).encode(.flat(1, 2, 3))
        let frame = huge.offsets(ofMarker: 0xc2)[0]
        huge.replaceSubrange(frame + 5..<frame + 9, with: bigEndian(20_000, 2) + bigEndian(20_000, 2))
        try folder.write("huge.jpg", huge)
        let done = try run("analyze huge.jpg images/0/0.png -f jsonl", limit: "--as=400000000")
        #expect(done.output.contains("out-of-resources"))
        #expect(done.output.contains("#c80000"))
    }

    @Test func whatCannotBeLookedIntoGetsARecord() throws {
        try folder.write("mixed/shut/inner/a.png", [])
        try folder.write("mixed/shut/notes.txt", [])
        try folder.write("mixed/photo", Picture.flat(1, 2, 3).png())
        chmod(folder["mixed/shut"], 0o444)
        chmod(folder["mixed/photo"], 0)
        defer { chmod(folder["mixed/shut"], 0o755) }
        let done = try run("analyze mixed -r")
        #expect(done.status == 1)
        #expect(
            done.errors
                == "gallerybg: mixed/photo: permission denied\ngallerybg: mixed/shut/inner: permission denied\n"
        )
    }

    @Test(.needs(.sqlite)) func aCacheThatCannotBeWrittenCostsAWarning() throws {
        #expect(try run("analyze images/0 --cache c.db").errors == "")
        chmod(folder["c.db"], 0o444)
        let readOnly = try run("analyze images -r --cache c.db")
        #expect(readOnly.status == 0)
        #expect(readOnly.errors.contains("warning: c.db"))
        #expect(readOnly.output.contains("39.png"))
        #expect(
            try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted() == ["c.db", "images"])
        let nowhere = try run("analyze images/0 --cache gone/c.db")
        #expect(nowhere.status == 0)
        #expect(nowhere.errors.contains("warning: gone/c.db"))
    }

    @Test(.needs(.sqlite)) func aReadOnlyCacheIsNotTrustedOnceItChanges() throws {
        #expect(try Run("analyze @images/0 --cache @c.db", in: folder).status == 0)
        chmod(folder["c.db"], 0o444)
        let reader = try Child(
            "analyze --files-from - -f jsonl --cache c.db", in: folder, wrapper: Child.unprivileged)
        #expect(try reader.ask("images/0/0.png").contains("#c80000"))
        chmod(folder["c.db"], 0o644)
        #expect(try Run("analyze @images/1 --cache @c.db", in: folder).status == 0)
        #expect(try reader.ask("images/0/0.png").contains("#c80000"))
        try reader.input.fileHandleForWriting.close()
        #expect(try reader.finish().errors.contains("another run changed it"))
    }

    /// Decoding eight of these pictures at once would take three times the memory budget.
    @Test(.needs(tools: "time", "avifenc"), .needs(.avif)) func manyJobsKeepTheBudget() throws {
        let rows = [UInt8](repeating: 0, count: 3000 * (1 + 500))
        let fixture = PNGFixture(
            width: 4000, height: 3000, type: .palette, depth: 1, samples: [],
            chunks: [("PLTE", [200, 90, 30])])
        let png = fixture.bytes(holding: PNGFixture.deflate(rows))
        let avif = try Tool.convert(["in.png": png], "avifenc -s 10 -y 420 in.png out.avif")
        for index in 0..<8 { try folder.write("large/\(index).avif", avif) }
        let done = try Child("analyze large -j 8", in: folder, wrapper: "time -f %M").finish()
        let kibibytes = try #require(Int(done.errors.trimmed))
        #expect(done.status == 0)
        #expect(kibibytes < (512 + 64) << 10)
    }
}
