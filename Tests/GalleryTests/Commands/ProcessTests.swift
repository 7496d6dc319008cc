import Foundation
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

/// Behavior that only a real process shows: pipes, signals and the working folder.
struct ProcessTests {
    let red = Picture.flat(255, 0, 0).png()

    @Test(.timeLimit(.minutes(5))) func answersEachLineAtOnce() throws {
        let folder = try Folder(["a.png": red])
        let (analyze, at) = (
            try Child("analyze --files-from - -f jsonl", in: folder),
            try Child("at --colors 000,fff --width 2 --offset -", in: folder)
        )
        #expect(try analyze.ask("a.png").contains("#ff0000"))
        #expect(try analyze.ask("b.png").contains("not-found"))
        #expect(try at.ask("1") == "#808080\n")
        #expect(try at.ask("9") == "#ffffff\n")
        for child in [analyze, at] { try child.input.fileHandleForWriting.close() }
        #expect(try analyze.rest(of: analyze.output) + at.rest(of: at.output) == "")
    }

    @Test(.timeLimit(.minutes(5))) func closedPipeEndsTheRunQuietly() throws {
        let child = try Child("at --colors 000,fff --width 2 --offset 0:9e7:1", in: Folder())
        #expect(!child.output.fileHandleForReading.availableData.isEmpty)
        try child.output.fileHandleForReading.close()
        #expect(try child.rest(of: child.errors) == "")
        child.process.waitUntilExit()
        #expect(child.process.terminationReason == .exit)
        #expect(child.process.terminationStatus == 0)
    }

    @Test func findsTheDefaultGallery() throws {
        let folder = try Folder(["images/notes.txt": []])
        let places = [
            ("a.png", "."), ("SampleImages/a.png", "SampleImages/"), ("images/a.png", "images/"),
            ("gallerybg.json", "gallerybg.json"),
        ]
        for (index, (file, name)) in places.enumerated() {
            try folder.write(
                file,
                index == 3
                    ? ascii(#"{"version": 1, "images": [{"hex": "030000"}]}"#)
                    : Picture.flat(UInt8(index), 0, 0).png())
            let child = try Child("at --offset 540 --width 390", in: folder)
            #expect(try child.rest(of: child.output) == "#0\(index)0000\n")
            #expect(try child.rest(of: child.errors).contains(name))
        }
    }

    @Test(.needs(.sqlite), .timeLimit(.minutes(5))) func outputIsTheSameWithAnyJobsAndAnyCache() throws {
        let folder = try Folder()
        for index in 0..<30 { try folder.write("\(index).png", Picture.noise(6, 6, seed: index).png()) }
        let killed = try Child("analyze --files-from - -f jsonl --cache killed.db", in: folder)
        for index in 0..<9 { #expect(try killed.ask("\(index).png").contains("\"ok\"")) }
        kill(killed.process.processIdentifier, SIGKILL)
        killed.process.waitUntilExit()

        let resumed = try Child("analyze 8.png --cache killed.db --explain", in: folder).finish()
        #expect(resumed.errors == "gallerybg: 8.png: cache\n")

        let options = [
            "-j1", "-j7", "--cache killed.db", "--cache shared.db", "--cache shared.db", "--cache shared.db",
        ]
        let runs = try options.map { try Child("analyze . -f json " + $0, in: folder) }
        var outputs = try runs.map { try $0.rest(of: $0.output) + $0.rest(of: $0.errors) }
        let warm = try Child("analyze . -f json --cache shared.db", in: folder)
        outputs.append(try warm.rest(of: warm.output))
        #expect(Set(outputs).count == 1)
        #expect(outputs[0].contains("29.png"))
    }

    /// The allocator fills new and freed memory with a given byte, so reading such memory changes a record.
    @Test func aRecordNeverDependsOnEarlierFiles() throws {
        let photo = Picture.photo(96, 60)
        var interlaced = photo.pngFixture
        interlaced.isInterlaced = true
        let files = [
            photo.png(("tRNS", [0, 50, 0, 60, 0, 190]), ("PLTE", [1, 2, 3])), photo.png(("tRNS", [0, 1])),
            photo.png().dropLast(3000), interlaced.bytes.dropLast(3000), photo.jpeg.dropLast(600),
            photo.tiff(),
            JPEGFixture(isProgressive: true).encode(photo).dropLast(900),
            PNGFixture(
                width: 2, height: 1, type: .palette, samples: [0, 200], chunks: [("PLTE", [9, 9, 9])]
            ).bytes,
            Picture.noise(96, 60, seed: 1, isOpaque: false).png(),
        ]
        let folder = try Folder()
        for (index, bytes) in files.enumerated() { try folder.write("\(index)", bytes) }
        var random = SeededRandom(1)
        let outputs = try [0, 1, 165, 255].map { fill in
            let names = files.indices.shuffled(using: &random).map(String.init).joined(separator: " ")
            let run = try Child(
                "analyze -j1 -f jsonl \(names)", in: folder, wrapper: "MALLOC_PERTURB_=\(fill)")
            return try run.finish().output.split(separator: "\n").sorted()
        }
        #expect(Set(outputs).count == 1)
        #expect(outputs[0].count == files.count)
    }
}
