import Foundation
import GallerySystem
import Testing

/// A picture keeps its link between runs, and the link reveals nothing private.
@Suite(.needs(.expat)) struct LinkTests {
    private static let time = "exif:DateTimeOriginal"
    private let folder: Folder

    init() throws {
        folder = try Folder([
            "photos/Alps/a.png": Picture.flat(200, 0, 0).png(xmp: [Self.time: "2024-05-02T08:00:00"]),
            "photos/Alps/b.png": Picture.flat(100, 0, 0).png(xmp: [Self.time: "2024-05-01T18:30:00"]),
            "photos/Sea/c.png": Picture.flat(0, 0, 90).png(xmp: ["xmpMM:OriginalDocumentID": "0F3A9C"]),
        ])
    }

    @discardableResult
    private func publish(_ options: String = "", album: String = "alps") throws -> [String: String] {
        let run = try Run(
            "preview @photos -o @site/ --albums --style average --captions none \(options)", in: folder)
        #expect(run.status == 0, "\(run.errors)")
        return try folder.links(in: "site/\(album)/index.html")
    }

    /// A hash of only the capture time or the file name would be the same for two pictures that share both.
    @Test func onlyOneByteFollowsFromTheTimeAndNothingFromTheName() throws {
        func hashes(seed: Int) throws -> Set<Substring> {
            let photo = Picture.photo(20 + seed, 16, seed: seed).png(xmp: [Self.time: "2024-05-02T08:00:00"])
            try folder.write("one/secret.png", photo)
            #expect(try Run("preview @one -o @\(seed)/ --captions none", in: folder).status == 0)
            let ledger = try folder.text("\(seed)/.gallerybg-site")
            #expect(!ledger.contains("secret"))
            // The settings and the inodes are the same too, and say nothing of the picture.
            let values = ledger.matches(of: /"(\w+)": "([0-9a-f]+)"/).filter {
                !["settings", "inode", "parent"].contains($0.1)
            }
            return try Set(values.map(\.2) + folder.links(in: "\(seed)/index.html").values.map { $0[...] })
        }
        #expect(try hashes(seed: 1).intersection(hashes(seed: 2)).map(\.count) == [2])
    }

    @Test func linksOutlastAddingRenamingAndANewExport() throws {
        let before = try publish()
        try folder.write(
            "photos/Alps/0.png", Picture.flat(0, 70, 0).png(xmp: [Self.time: "2024-05-01T18:30:00"]))
        try folder.move("photos/Alps/a.png", to: "photos/Alps/z.png")
        try folder.write(
            "photos/Alps/b.png", Picture.flat(108, 0, 0).png(xmp: [Self.time: "2024-05-01T18:30:00"]))
        let after = try publish()
        #expect(after["#c80000"] == before["#c80000"])
        #expect(after["#6c0000"] == before["#640000"])
        #expect(Set(after.values).count == 3)
    }

    @Test func theOriginalsIDGivesTheSameLinkWithNoLedger() throws {
        let before = try publish(album: "sea")
        try folder.write(
            "photos/Sea/c.png", Picture.flat(255, 255, 0).png(xmp: ["xmpMM:OriginalDocumentID": "0F3A9C"]))
        try folder.remove("site")
        #expect(try publish(album: "sea")["#ffff00"] == before["#00005a"])
    }

    /// With this many photos, some hashes of the capture time collide by chance.
    @Test func editsKeepTheirLinksAndOtherPhotosTakeNone() throws {
        func write(seeds: Range<Int>, isGray: Bool) throws {
            for (index, seed) in seeds.enumerated() {
                let cells = Picture.noise(3, 3, seed: seed)
                let picture = Picture(24, 24) { x, y in
                    let cell = SIMD4<Int>(truncatingIfNeeded: cells[x / 8, y / 8])
                    let gray = UInt8((3 * cell.x + 6 * cell.y + cell.z) / 14)
                    return isGray ? [gray, gray, gray, 255] : cells[x / 8, y / 8]
                }
                try folder.write(
                    "photos/Many/\(index).png", picture.png(xmp: [Self.time: "\(1900 + seed)-05-01T10:00:00"])
                )
            }
        }
        func links() throws -> [Substring] {
            try publish()
            return try folder.text("site/many/index.html").matches(of: /data-link="(\w+)"/).map(\.1)
        }
        try write(seeds: 0..<40, isGray: false)
        let before = try links()
        try write(seeds: 0..<40, isGray: true)
        #expect(try links() == before)
        try write(seeds: 40..<80, isGray: false)
        #expect(try Set(links()).isDisjoint(with: before))
    }

    @Test func aMovedPictureIsForwardedTo() throws {
        let url = "--url https://example.org/"
        let links = try publish(url)
        let link = try #require(links["#640000"])
        let deleted = try #require(links["#c80000"])
        try folder.move("photos/Alps/b.png", to: "photos/Sea/b.png")
        for _ in 0..<2 {
            #expect(try publish(url, album: "sea")["#640000"] == link)
            #expect(try folder.text("site/alps/index.html").contains("[\"#\(link)\",\"../sea/\"]"))
            #expect(try folder.text("site/alps/\(link).html").contains("url=../sea/\(link).html"))
        }
        try folder.remove("photos/Alps")
        try publish(url, album: "sea")
        let left: Set<String> = ["\(link).html", "\(deleted).html", "index.html"]
        #expect(try Set(folder.files(in: "site/alps").keys) == left)
        #expect(try folder.text("site/alps/index.html").contains("url=../sea/index.html"))
        #expect(try folder.text("site/alps/\(link).html").contains("url=../sea/\(link).html"))
        // If a page redirects before it has named its icon, the browser asks for a favicon that is missing.
        for page in ["alps/\(link)", "alps/index", "sea/index"] {
            let start = try folder.text("site/\(page).html").split(separator: "<script")[0]
            #expect(start.contains("<link rel=\"icon\" href=\"data:,\">"), "\(page)")
        }
        try folder.remove("photos/Sea/b.png")
        try publish(url, album: "sea")
        #expect(!folder.has("site/alps"))
    }

    @Test func aCopyInAnotherAlbumTakesNoLinkAway() throws {
        let before = try publish()
        try folder.write("photos/0/a.png", folder.bytes("photos/Alps/a.png"))
        #expect(try publish() == before)
        #expect(try !folder.text("site/alps/index.html").contains("new Map([[\"#"))
    }
}
