import Foundation
import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// Files that a release wrote, which every later release must open whole. They are never regenerated.
///
/// `manifest-1.json` and `cache-1.db` came from `analyze /srv/gallery --palette 2`.
/// The picture `flag.png` is three quarters red and one quarter blue.
struct ReleasedFilesTests {
    /// The pictures' modification time in nanoseconds, which the old caches store as a key's `stamp`.
    private static let modified = 1_000_000_000_000

    func released(_ name: String) throws -> Data {
        try Data(
            contentsOf: packageRoot.appendingPathComponent(
                "Tests/GalleryTests/Compatibility/Released/" + name))
    }

    /// A temporary folder with a released site in `site`, and the photos that it was made from in `photos`.
    func copy(ofSite name: String) throws -> Folder {
        let folder = try Folder()
        let site = packageRoot.appendingPathComponent("Tests/GalleryTests/Compatibility/Released/" + name)
            .path
        try FileManager.default.copyItem(atPath: site, toPath: folder["site"])
        try FileManager.default.copyItem(atPath: site + "-photos", toPath: folder["photos"])
        return folder
    }

    func manifest() throws -> GalleryManifest {
        try JSONDecoder().decode(GalleryManifest.self, from: released("manifest-1.json"))
    }

    @Test func version1Manifest() throws {
        let images = try manifest().images
        #expect(images.map(\.status) == [.error, .ok, .empty, .partial, .ok])
        #expect(images[0].error?.code == .notAnImage)
        #expect(images[1].path.name.bytes == ascii("caf") + [0xe9] + ascii(".png"))
        #expect(images[3].warnings.count == 1)
        #expect(images[3].color?.hex == "#808080")
        expectColor(images[4].color, near: [255 * 0.75, 0, 255 * 0.25])
        #expect(images[4].palette.map { "\($0.color) \($0.share)" } == ["#ff0000 0.75", "#0000ff 0.25"])
        #expect((images[4].format, images[4].width, images[4].height, images[4].coverage) == ("png", 4, 2, 1))
        let folder = try Folder(["g.json": Array(released("manifest-1.json"))])
        #expect(try Run("at @g.json --offset 4 --width 1", in: folder).output == "#bf0040\n")
    }

    @Test(.needs(.sqlite), arguments: ["cache-1.db", "cache-2.db"])
    func anOldCacheOpensAndKeepsNewResults(name: String) throws {
        let folder = try Folder([
            "cache.db": Array(released(name)), "flag.png": Array(released("site-1-photos/flag.png")),
        ])
        for isKept in [false, true] {
            let run = try Run("analyze @flag.png --cache @cache.db --explain -f jsonl", in: folder)
            #expect(run.errors.hasSuffix(": cache\n") == isKept)
            #expect(!run.errors.contains("warning"))
            expectColor(try run.records()[0].color, near: [255 * 0.75, 0, 255 * 0.25])
        }
    }

    @Test(.needs(.sqlite)) func version2Cache() throws {
        let flag = Array(try released("site-1-photos/flag.png"))
        let folder = try Folder(["cache.db": Array(released("cache-2.db"))])
        let key = ResultCache.Key(
            path: "/srv/gallery/flag.png", options: "formula=2 mean", size: flag.count, stamp: Self.modified)
        let entry = try #require(try ResultCache(path: ImagePath(folder["cache.db"])).entry(for: key))
        expectColor(entry.record.color, near: [255 * 0.75, 0, 255 * 0.25])
        #expect(entry.extras == [.accent])
    }

    @Test(arguments: ["", "--albums"]) func version1SiteUpdatesInPlace(options: String) throws {
        let folder = try copy(ofSite: "site-1")
        let run = try Run("preview @photos -o @site/ --style average \(options)", in: folder)
        #expect(run.status == 0, "\(run.errors)")
        #expect(!run.errors.contains("warning"), "\(run.errors)")
        let page = try folder.text(options.isEmpty ? "site/index.html" : "site/photos/index.html")
        #expect(page.contains("id=\"page-1\" data-color=\"#bf0040\""))
        #expect(page.contains("id=\"page-2\""))
        let pictures = try FileManager.default.contentsOfDirectory(atPath: folder["site/pictures"])
        #expect(pictures.count == 2)
        #expect(pictures.allSatisfy(page.contains))
    }

    /// Made by `preview site-2-photos -o site-2/ --albums --url https://example.org/ --captions none`.
    @Test(.needs(.expat)) func aSiteWithAddressesKeepsItsLinksAndForgetsItsTimes() throws {
        let folder = try copy(ofSite: "site-2")
        let alps = try folder.links(in: "site/alps/index.html")
        let sea = try folder.links(in: "site/sea/index.html")
        let marks = try folder.text("site/.gallerybg-site").matches(of: /"marks": \["\w{10}", "(\w{10})"/)
            .map(\.1)
        let command =
            "preview @photos -o @site/ --albums --style average --url https://example.org/ --captions none"

        // The old ledger does not say what was published of a photo, so the site is left unchanged
        // while the photo is unreadable.
        let before = try folder.files(in: "site")
        try folder.write("photos/Alps/b.png", ascii("words"))
        #expect(try Run(command, in: folder).status == 1)
        #expect(try folder.files(in: "site") == before)

        let edit = Picture.flat(0, 200, 0).png(xmp: ["exif:DateTimeOriginal": "2024-05-01T18:30:00"])
        try folder.write("photos/Alps/b.png", edit)
        try folder.move("photos/Alps/a.png", to: "photos/Sea/a.png")
        for _ in 0..<2 {
            #expect(try Run(command, in: folder).status == 0)
            #expect(try folder.links(in: "site/alps/index.html") == ["#00c800": alps["#640000"]])
            #expect(
                try folder.links(in: "site/sea/index.html") == [
                    "#c80000": alps["#c80000"], "#00005a": sea["#00005a"],
                ])
        }
        #expect(try folder.files(in: "site/pictures").count == 3)
        #expect(marks.count == 2)
        #expect(try !marks.contains(where: folder.text("site/.gallerybg-site").contains))
    }

    /// Made by `preview site-3-photos -o site-3/ --albums --url https://example.org/`.
    /// Its albums' addresses include the year.
    @Test func aSitesOldAddressesStayUntilItsOwnerChangesThem() throws {
        let folder = try copy(ofSite: "site-3")
        let albums = ["2023-lake", "2024-lake"]
        let links = try albums.map { try folder.links(in: "site/\($0)/index.html") }
        let command = "preview @photos -o @site/ --albums --style average --url https://example.org/"
        try folder.write("photos/2022/Lake/z.png", Picture.flat(1, 2, 3).png())
        for isFirst in [true, false] {
            let run = try Run(command, in: folder)
            #expect(run.status == 0)
            #expect(run.errors.contains("'address: 2023-lake' in @photos/2023/Lake/gallery.txt") == isFirst)
            #expect(try albums.map { try folder.links(in: "site/\($0)/index.html") } == links)
        }
        try folder.write("photos/2023/Lake/gallery.txt", "title: Tarn".utf8)
        #expect(try Run(command, in: folder).status == 0)
        #expect(try folder.links(in: "site/tarn/index.html") == links[0])
        for page in links[0].values + ["index"] {
            #expect(try folder.text("site/2023-lake/\(page).html").contains("url=../tarn/\(page).html"))
        }
    }
}
