import Foundation
import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

@Suite(.needs(.sqlite)) struct CacheTests {
    let folder: Folder
    let red = Picture.flat(200, 0, 0).png()

    init() throws { folder = try Folder() }

    func write(_ name: String, _ bytes: [UInt8]) throws {
        try FileManager.default.setAttributes(
            [.modificationDate: Date(timeIntervalSince1970: 1000)],
            ofItemAtPath: folder.write(name, bytes))
    }

    func analysis(_ name: String, _ analyzer: GalleryAnalyzer = GalleryAnalyzer()) throws -> Analysis {
        var analyzer = analyzer
        analyzer.cache = try ResultCache(path: ImagePath(folder["cache.db"]))
        defer { #expect(analyzer.cache?.close() == nil) }
        return analyzer.analysis(of: .file(ImagePath(folder[name])))
    }

    func record(_ name: String) throws -> ImageRecord { try analysis(name).record }

    @Test func aLongRunKeepsEveryResult() throws {
        for index in 0..<600 { try write("\(index).png", red) }
        let first = try Run("analyze @ --cache @cache.db", in: folder)
        let second = try Run("analyze @ --cache @cache.db --explain", in: folder)
        #expect(second.output == first.output)
        #expect(second.errors.split(separator: "\n").count { $0.hasSuffix("cache") } == 600)
    }

    @Test func returnsEveryKindOfRecordUnchanged() throws {
        let analyzer = GalleryAnalyzer(options: MeasureOptions(paletteSize: 4))
        let files = [
            Picture.noise(9, 9, seed: 1, isOpaque: false).png(), Picture.flat(0, 0, 0, alpha: 0).png(),
            Picture.photo(64, 64).jpeg.dropLast(300),
        ]
        for (index, bytes) in files.enumerated() {
            try write("\(index)", bytes)
            let cold = try analysis("\(index)", analyzer).record
            let warm = try analysis("\(index)", analyzer)
            #expect(cold.status == [.ok, .empty, .partial][index])
            #expect(warm.route.served == [.cache])
            #expect(warm.record == cold)
        }
    }

    @Test func otherOptionsMeasureAgain() throws {
        try write("a", red)
        _ = try record("a")
        let options = [
            MeasureOptions(method: .rms), MeasureOptions(region: .top),
            MeasureOptions(ignored: [IgnoredColor(.white)]),
            MeasureOptions(backdrop: .white), MeasureOptions(paletteSize: 2),
        ]
        for analyzer in options.map({ GalleryAnalyzer(options: $0) }) + [GalleryAnalyzer(exact: true)] {
            #expect(try !analysis("a", analyzer).route.served.contains(.cache))
        }
        #expect(try analysis("a", GalleryAnalyzer(maxPixels: 9)).record.status == .error)
        #expect(try analysis("a").route.served == [.cache])
    }

    /// The file is rewritten faster than the resolution of file timestamps.
    @Test func aChangeThatKeepsSizeAndTimeMeasuresAgain() throws {
        let analyzer = GalleryAnalyzer(cache: try ResultCache(path: ImagePath(folder["cache.db"])))
        for level in UInt8(1)...30 {
            try write("a", Picture.flat(level, 0, 0, size: 1).png())
            #expect(try analyzer.analyze(path: folder["a"]).color?.bytes.x == level)
        }
    }

    @Test func everyValueComesBackAsItWasStored() throws {
        let numbers = (0...10_000).map { FieldValue.number(Double($0) / 10_000) }
        let value = FieldValue(object: [
            "shares": .list(numbers), "text": .text("é \"\\\n\u{2028}🌅"),
            "flags": .list([.flag(true), .flag(false), .null]),
            "nested": .list([.list([]), FieldValue(object: ["a": .object([]), "b": .number(-255.99)])]),
        ])
        #expect(try SQLiteJSON().value(of: value.json) == value)
        #expect(throws: Database.Failure.self) { try SQLiteJSON().value(of: "{\"cut") }
    }

    @Test func errorsAreNotKept() throws {
        try write("a", red.map { _ in 0 })
        #expect(try record("a").status == .error)
        try write("a", red)
        #expect(try record("a").status == .ok)
    }

    @Test func neverTouchesOtherFiles() throws {
        try Database(path: ImagePath(folder["theirs.db"])).run("CREATE TABLE mine (x)")
        try write("photo.png", red)
        try write("byte", [0x53])
        for name in ["theirs.db", "photo.png", "byte"] {
            let before = try folder.bytes(name)
            #expect(throws: ResultCache.Failure.self) { try ResultCache(path: ImagePath(folder[name])) }
            #expect(try folder.bytes(name) == before)
        }
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path).count == 3)
    }

    @Test func refusesANewerVersionByName() throws {
        let path = ImagePath(folder["cache.db"])
        try ResultCache(path: path).close()
        try Database(path: path).run("PRAGMA user_version = 3")
        #expect(
            throws: ResultCache.Failure(
                path: path,
                message: "cache format version 3 is newer than this release reads; upgrade gallerybg")
        ) {
            try ResultCache(path: path)
        }
    }

    @Test func resultsOfTheFirstFormulaAreMeasuredAgain() throws {
        try write("a", red)
        let path = ImagePath(folder["a"])
        let cache = try ResultCache(path: ImagePath(folder["cache.db"]))
        let status = try FileSystem.status(of: path)
        let key = ResultCache.Key(
            path: path, options: "formula=1 mean", size: status.size, stamp: status.stamp)
        cache.store(.init(record: ImageRecord(path: path, color: .white)), for: key)
        cache.close()
        #expect(try record("a").color?.hex == "#c80000")
    }
}
