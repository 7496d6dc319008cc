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

    func write(_ name: String, _ bytes: [UInt8], modified: Double = 1000) throws {
        try FileManager.default.setAttributes(
            [.modificationDate: Date(timeIntervalSince1970: modified)],
            ofItemAtPath: folder.write(name, bytes))
    }

    func record(_ name: String, _ analyzer: ImageAnalyzer = ImageAnalyzer()) throws -> ImageRecord {
        var analyzer = analyzer
        analyzer.cache = try ResultCache(path: ImagePath(folder["cache.db"]))
        defer { #expect(analyzer.cache?.close() == nil) }
        return analyzer.analysis(of: .file(ImagePath(folder[name]))).record
    }

    /// Content that no longer decodes, behind the same size and time, shows whether the cache answered.
    func spoil(_ name: String, modified: Double = 1000) throws {
        try write(name, folder.bytes(name).map { _ in 0 }, modified: modified)
    }

    @Test func aLongRunKeepsEveryResult() throws {
        for index in 0..<600 { try write("\(index).png", red) }
        let first = try Run("analyze @ --cache @cache.db", in: folder)
        let second = try Run("analyze @ --cache @cache.db --explain", in: folder)
        #expect(second.output == first.output)
        #expect(second.errors.split(separator: "\n").count { $0.hasSuffix("cache") } == 600)
    }

    @Test func returnsEveryKindOfRecordUnchanged() throws {
        let analyzer = ImageAnalyzer(options: MeasureOptions(paletteSize: 4))
        let files = [
            Picture.noise(9, 9, seed: 1, isOpaque: false).png(), Picture.flat(0, 0, 0, alpha: 0).png(),
            Picture.photo(64, 64).jpeg.dropLast(300),
        ]
        for (index, bytes) in files.enumerated() {
            try write("\(index)", bytes)
            let cold = try record("\(index)", analyzer)
            try spoil("\(index)")
            #expect(
                try cold.status == [.ok, .empty, .partial][index] && record("\(index)", analyzer) == cold)
        }
    }

    @Test func anyChangeMeasuresAgain() throws {
        try write("a", red)
        _ = try record("a")
        try spoil("a")
        let options = [
            MeasureOptions(method: .rms), MeasureOptions(region: .top),
            MeasureOptions(ignored: [IgnoredColor(.white)]),
            MeasureOptions(backdrop: .white), MeasureOptions(paletteSize: 2),
        ]
        for analyzer in options.map({ ImageAnalyzer(options: $0) }) + [
            ImageAnalyzer(exact: true), ImageAnalyzer(maxPixels: 9),
        ] {
            #expect(try record("a", analyzer).status == .error)
        }
        #expect(try record("a").status == .ok)
        try spoil("a", modified: 1000.001)
        #expect(try record("a").status == .error)
        try write("a", red.map { _ in 0 } + [0])
        #expect(try record("a").status == .error)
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
        let key = ResultCache.Key(
            path: path, status: try FileSystem.status(of: path), options: "formula=1 mean")
        cache.store(.init(record: ImageRecord(path: path, color: .white)), for: key)
        cache.close()
        #expect(try record("a").color?.hex == "#c80000")
    }
}
