import Foundation
import GallerySystem
import Testing

/// An album keeps its address between runs, and a run reports what it changes.
struct AlbumAddressTests {
    private let library: Library

    init() throws {
        library = try Library(["2023/Lake/a.png": 10, "2023/Lake/b.png": 11, "2023/Sea/c.png": 20])
        try library.publish("@photos/2023 --albums --url https://example.org/")
    }

    @discardableResult
    private func update(_ options: String = "", status: Int32 = 0) throws -> Run {
        try library.publish("@photos --albums --url https://example.org/ \(options)", status: status)
    }

    private func expectForwarding(from old: String, to new: String) throws {
        for page in try library.folder.links(in: "site/\(new)/index.html").values + ["index"] {
            #expect(
                try library.folder.text("site/\(old)/\(page).html").contains("url=../\(new)/\(page).html"))
        }
    }

    @Test func anotherYearMovesNoAlbum() throws {
        try library.add("2025/Lake/d.png", red: 30)
        try update()
        try library.add("2024/Lake/e.png", red: 40)
        #expect(try !update().errors.contains("afresh"))
        #expect(try library.addresses() == [10: "lake", 20: "sea", 30: "lake-2025", 40: "lake-2024"])
        try library.publish(to: "fresh/")
        #expect(try library.addresses(in: "fresh") == library.addresses())
    }

    /// Nothing in the folders says which album was published first.
    @Test func anEarlierYearMovesNoAlbumAndTheRunSaysHowToKeepItSo() throws {
        try library.add("2022/Lake/d.png", red: 30)
        #expect(try update().errors.contains("'address: lake-2022' in @photos/2022/Lake/gallery.txt"))
        #expect(try library.addresses() == [10: "lake", 20: "sea", 30: "lake-2022"])
        try library.curate("2022/Lake", "address: lake-2022")
        try library.publish(to: "fresh/")
        #expect(try library.addresses(in: "fresh") == library.addresses())
    }

    @Test func everyOldAddressForwards() throws {
        try library.folder.move("photos/2023/Lake", to: "photos/2023/Tarn")
        #expect(try update().errors.contains("moved the album 'Tarn' from lake/, which forwards, to tarn/"))
        try library.curate("2023/Tarn", "title: High Water")
        try update()
        try library.curate("2023/Tarn", "title: High Water\naddress: /Up_2/")
        for _ in 0..<2 {
            try update()
            for old in ["lake", "tarn", "high-water"] { try expectForwarding(from: old, to: "up_2") }
        }
        // A new album takes none of the old addresses, but the album that had them may go back to one.
        try library.add("2024/Lake/d.png", red: 30)
        try library.folder.remove("photos/2023/Tarn/gallery.txt")
        try update()
        #expect(try library.addresses() == [10: "tarn", 20: "sea", 30: "lake-2024"])
        for old in ["lake", "high-water", "up_2"] { try expectForwarding(from: old, to: "tarn") }
    }

    @Test func aNewAlbumDoesNotTakeTheAddressOfOneThatIsRenamedInTheSameRun() throws {
        try library.folder.move("photos/2023/Lake", to: "photos/2023/Tarn")
        try library.add("2023/Lake/new.png", red: 200)
        try library.publish("@photos/2023 --albums --url https://example.org/")
        try expectForwarding(from: "lake", to: "tarn")
    }

    @Test func linksOutlastARunWithoutAlbums() throws {
        let links = try library.folder.links(in: "site/lake/index.html").values
        try library.publish("@photos -r --url https://example.org/")
        for page in links + ["index"] {
            #expect(try library.folder.text("site/lake/\(page).html").contains("url=../\(page).html"))
        }
        let run = try library.publish()
        #expect(try library.addresses() == [10: "lake", 20: "sea"])
        #expect(run.errors.contains("removed the pictures' own pages, which only --url gives (pages: 6)"))
    }

    @Test func aLongTitleIsCutWithoutAHyphenAtItsEnd() throws {
        try library.curate("2023/Sea", "title: " + String(repeating: "abcde ", count: 12))
        try update()
        #expect(try library.addresses()[20] == Array(repeating: "abcde", count: 10).joined(separator: "-"))
    }

    @Test func aDryRunNamesWhatOverwritingWouldDestroy() throws {
        try library.folder.write("site/about/index.html", ascii("mine"))
        try library.add("About/me.png", red: 70)
        #expect(
            try update("--dry-run --overwrite").errors.contains("would replace or remove about/index.html"))
        #expect(try library.folder.text("site/about/index.html") == "mine")
    }

    @Test func aForwardOutlastsThePicturesThatMoved() throws {
        try library.curate("2023/Sea", "title: Coast")
        try update()
        try library.add("2023/Sea/c.png", red: 250)
        try update()
        #expect(try library.folder.text("site/sea/index.html").contains("url=../coast/index.html"))
    }

    @Test func anAddressOfAnotherAlbumStopsTheRun() throws {
        let before = try library.folder.files(in: "site")
        try library.curate("2023/Sea", "address: lake")
        let run = try update(status: 1)
        #expect(
            run.errors.contains("Sea/gallery.txt: line 1: 'lake' is the address of @photos/2023/Lake too"))
        #expect(try library.folder.files(in: "site") == before)
    }

    @Test func aRunSaysWhatItChangesAndADryRunOnlySaysSo() throws {
        try library.folder.remove("photos/2023/Sea")
        try library.add("2023/Lake/z.png", red: 90)
        try library.add("Town/y.png", red: 120)
        try library.folder.move("photos/2023/Lake/b.png", to: "photos/Town/b.png")
        let before = try library.folder.files(in: "")
        #expect(
            try update("--dry-run --cache @cache.db").errors == """
                gallerybg: would change the album 'Lake' at lake/ (pictures: 1 added, 1 removed)
                gallerybg: would add the album 'Town' at town/ (pictures: 2)
                gallerybg: would remove the album 'Sea' at sea/ (pictures: 1)
                gallerybg: would add 2 pictures and remove 1
                gallerybg: wrote nothing to @site/, since this is a dry run

                """)
        #expect(try library.folder.files(in: "") == before)
        #expect(
            try update().errors == """
                gallerybg: changed the album 'Lake' at lake/ (pictures: 1 added, 1 removed)
                gallerybg: added the album 'Town' at town/ (pictures: 2)
                gallerybg: removed the album 'Sea' at sea/ (pictures: 1)
                gallerybg: added 2 pictures and removed 1
                gallerybg: wrote @site/ (pictures: 2 new, 2 unchanged)

                """)
        #expect(try update().errors == "gallerybg: wrote @site/ (pictures: 0 new, 4 unchanged)\n")
        try library.publish("@photos --albums --dry-run", to: "new/")
        #expect(!library.folder.has("new"))
        try library.publish("@photos/Town --dry-run", to: "page.html", status: 2)
    }

    @Test func withNoLedgerARemovedAlbumIsStillNamed() throws {
        try library.folder.remove("site/.gallerybg-site")
        try library.folder.remove("photos/2023/Sea")
        #expect(try update().errors.contains("removed the album at sea/"))
    }

    @Test(.needs(.expat)) func aSecondVersionOfAPhotoGetsTheSameLinkAfresh() throws {
        for (name, red) in [("x.png", 50), ("x-2.png", 60)] as [(String, UInt8)] {
            let photo = Picture.flat(red, 0, 0).png(xmp: ["xmpMM:OriginalDocumentID": "0F3A9C"])
            try library.folder.write("photos/2023/Sea/\(name)", photo)
            try update()
        }
        try library.publish("@photos --albums --sort color", to: "fresh/")
        #expect(
            try library.folder.links(in: "fresh/sea/index.html")
                == library.folder.links(in: "site/sea/index.html"))
    }

    @Test(arguments: 0..<8) func aGrowingLibraryKeepsItsAddressesAndAFreshBuildAgrees(seed: Int) throws {
        var random = SeededRandom(seed)
        try library.curate("2023/Lake", "cover: a.png")
        var published = try library.addresses()
        for year in 2024..<2028 {
            for (index, name) in ["Lake", "Sea", "LAKE!", "Town", "???"].enumerated()
            where random.int(0...1) == 0 {
                try library.add("\(year)/\(name)/p.png", red: UInt8(30 + 10 * (year - 2024) + index))
            }
            try library.curate("", "sort: \(random.pick(["name", "color", "newest"]))")
            try update()
            let now = try library.addresses()
            #expect(published.allSatisfy { now[$0.key] == $0.value })
            #expect(Set(now.values).count == now.count)
            published = now
        }
        try library.publish(to: "fresh/")
        #expect(try library.addresses(in: "fresh") == published)
    }
}
