import Foundation
import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct BatchTests {
    let red = Picture.flat(255, 0, 0).png()

    @Test func reportsInOrderAndIsolatesFailures() async throws {
        let folder = try Folder()
        let paths = try (0..<40).map {
            try folder.write("\($0).png", Picture.flat(UInt8($0), 0, 0, size: $0 % 7 * 9 + 1).png())
        }
        let records = try await GalleryAnalyzer().analyze(
            paths: paths + [folder["gone.png"]] + paths, jobs: 5)
        #expect(records.map { $0.color?.bytes.x } == (0..<40).map { $0 } + [nil] + (0..<40).map { $0 })
        #expect(records[40].error?.code == .notFound)
        #expect(throws: ImageError(.notFound, "no such file or directory", path: "/no/such.png")) {
            try GalleryAnalyzer().analyze(path: "/no/such.png")
        }
    }

    @Test func cancellationEndsAnEndlessBatch() async throws {
        let folder = try Folder(["a.png": red])
        let task = Task {
            for try await _ in GalleryAnalyzer().records(
                for: repeatElement(ImagePath(folder["a.png"]), count: .max))
            {
                withUnsafeCurrentTask { $0?.cancel() }
            }
        }
        await #expect(throws: CancellationError.self) { try await task.value }
    }

    @Test func workersStayWithinTheLookahead() {
        let started = Monitor(0)
        let batch = Batch((0...).makeIterator(), jobs: 3, lookahead: 8) { input, _ in
            started.update { $0 += 1 }
            return input
        }
        for index in 0..<500 {
            #expect(batch.next() == index)
            #expect(started.read { $0 } <= index + 9)
        }
    }

    @Test func scansRealFolders() throws {
        let folder = try Folder([
            "10.png": red, "2.PNG": red, "b.jpg": red, "A copy.png": red, "a.png": red, "noext": red,
            "README": ascii("text"), "._a.png": [0],
            "notes.txt": red, "x.psd": [0], "y.svg": [0], "z.PSD": [0], "sub/1.png": red,
            ".hidden/1.png": red, "broken.jpg": [],
        ])
        mkfifo(folder["pipe.png"], 0o600)
        for (target, link) in [
            ("nowhere", "dangling.png"), ("loop.png", "loop.png"), ("..", "sub/up"), ("a.png", "link.png"),
        ] {
            try #require(symlink(target, folder[link]) == 0)
        }
        var scan = FolderScan(ImagePath(folder.path), recursive: true)
        let names = AnyIterator { scan.next() }.map {
            String($0.description.dropFirst(folder.path.count + 1))
        }
        #expect(
            names == [
                "2.PNG", "10.png", "a.png", "A copy.png", "b.jpg", "broken.jpg", "dangling.png", "link.png",
                "loop.png", "noext", "sub/1.png",
            ])
        #expect(scan.passedOver == ["Photoshop": 2, "SVG": 1])
        let codes = ["pipe.png", "loop.png", "dangling.png", "sub"].map {
            GalleryAnalyzer().analysis(of: .file(ImagePath(folder[$0]))).record.error?.code
        }
        #expect(codes == [.unreadable, .unreadable, .notFound, .unreadable])
        #expect(try GalleryAnalyzer().analyze(path: folder["b.jpg"]).format == "png")
    }

    @Test func fileThatShrinksIsAnError() throws {
        let folder = try Folder(["a.jpg": Picture.photo(200, 200).jpeg])
        let source = try ByteSource(path: ImagePath(folder["a.jpg"]))
        try #require(truncate(folder["a.jpg"], 5000) == 0)
        #expect(throws: ImageError(.unreadable, "the file shrank while it was being read")) {
            try source.checked { () throws(ImageError) in
                try JPEGDecoder(source: source, limits: ImageLimits())
            }
        }
    }

    @Test func cancellationStopsEveryKindOfDecode() throws {
        let grain = Pattern.grain(1024, 592)
        for bytes in [grain.jpeg(JPEGFixture()), grain.jpeg(JPEGFixture(isProgressive: true)), grain.png] {
            let cancellation = Cancellation()
            let image = try OpenImage(.bytes(bytes), ImageLimits(), cancellation: cancellation)
            let plan = try plan(for: image, GalleryAnalyzer())
            cancellation.request()
            #expect(throws: Cancellation.error) { try PlanRunner.run(plan.steps, on: image.file) }
            // A fast reader that was canceled must not hand over to the reference decoder.
            #expect(image.file.route.steps.isEmpty)
            #expect(plan.gauges?.measurement.color == nil)
            var analyzer = GalleryAnalyzer()
            analyzer.thumbnails = ThumbnailOptions(sizes: [99])
            #expect(
                analyzer.analysis(of: .bytes(bytes), cancellation: cancellation).record.error
                    == Cancellation.error)
        }
    }

    @Test func anErrorForBytesNamesNoFile() async {
        do {
            _ = try await GalleryAnalyzer().analyze(encoded: ascii("words"))
            Issue.record("words passed for an image")
        } catch {
            #expect("\(error)" == "it is not an image in any known format")
        }
    }

    @Test func aSchedulerKeepsOrderAndItsLimit() async throws {
        let scheduler = Scheduler(limit: 1)
        let isOpen = Monitor(false)
        let done = Monitor<[(number: Int, thread: pthread_t)]>([])
        scheduler.add { isOpen.update(when: { $0 }, { _ in }) }
        let batches = (0..<1000).map { number in
            Batch([number].makeIterator(), jobs: 2, lookahead: 1, scheduler: scheduler) { number, _ in
                done.update { $0.append((number, pthread_self())) }
            }
        }
        // A call that is still waiting ends at once, and its work is never done.
        let waiting = Task { try await batches[500].nextWhenReady() }
        waiting.cancel()
        await #expect(throws: CancellationError.self) { try await waiting.value }
        isOpen.update { $0 = true }
        try await batches[999].nextWhenReady()
        #expect(done.read { $0.map(\.number) } == (0..<1000).filter { $0 != 500 })
        #expect(done.read { Set($0.map(\.thread)).count } == 1)
    }

    @Test func withNoThreadTheReaderDoesTheWorkAndNoMoreOfIt() async throws {
        let started = Monitor(0)
        let batch = Batch((0..<3000).makeIterator(), jobs: 4, lookahead: 1024, scheduler: Scheduler(limit: 0))
        { number, _ in
            started.update { $0 += 1 }
            return number
        }
        for number in 0..<3000 {
            let output = number.isMultiple(of: 2) ? batch.next() : try await batch.nextWhenReady()
            #expect(output == number)
            #expect(started.read { $0 } == number + 1)
        }
        #expect(batch.next() == nil)
    }

    @Test func aBatchThatNobodyReadsHoldsNoThread() async throws {
        let scheduler = Scheduler(limit: 1)
        let batches = (0..<2).map { _ in
            Batch((0..<50).makeIterator(), jobs: 3, lookahead: 4, scheduler: scheduler) { number, _ in
                number
            }
        }
        for batch in batches.reversed() {
            var outputs: [Int] = []
            while let output = try await batch.nextWhenReady() { outputs.append(output) }
            #expect(outputs == Array(0..<50))
        }
    }
}
