import Foundation
import Testing

/// What becomes of a site's files after other programs have changed them.
struct SiteOwnershipTests {
    private let folder: Folder

    init() throws {
        folder = try Folder([
            "photos/Alps/a.png": Picture.flat(9, 0, 0).png(),
            "photos/Sea/b.png": Picture.flat(0, 90, 0).png(),
        ])
        #expect(try publish().status == 0)
    }

    private func publish(_ options: String = "") throws -> Run {
        try Run("preview @photos -o @site/ --albums --url https://example.org/ \(options)", in: folder)
    }

    private func optimize() throws {
        for (name, bytes) in try folder.files(in: "site/pictures") {
            try folder.write("site/pictures/\(name)", bytes + [0])
            try folder.write("site/pictures/\(name).webp", bytes + [0])
        }
    }

    /// Strips the pages' HTML comments, including the seal that detects edits. Returns the pages' paths.
    private func minify() throws -> [String] {
        let pages = try folder.files(in: "site").keys.filter { $0.hasSuffix(".html") }
        for page in pages {
            try folder.write(
                "site/\(page)", folder.text("site/\(page)").replacing(/<!--.*-->/, with: "").utf8)
        }
        return pages
    }

    @Test(arguments: [true, false]) func anOptimizedPictureGoesWithItsPhoto(keepsLedger: Bool) throws {
        try optimize()
        let gone = try #require(
            try folder.text("site/sea/index.html").firstMatch(of: /pictures\/(\w{16})/)?.1)
        try folder.remove("photos/Sea")
        if !keepsLedger { try folder.remove("site/.gallerybg-site") }
        let run = try publish()
        #expect(run.status == 0)
        #expect(run.errors.contains("1 unchanged") == keepsLedger)
        let names = try folder.files(in: "site/pictures").keys
        #expect(names.count == 2)
        #expect(!names.contains { $0.hasPrefix(gone) })
    }

    @Test func anOptimizedPictureIsNamedAndNotMadeTwice() throws {
        let names = try folder.files(in: "site/pictures").keys
        try optimize()
        let before = try folder.files(in: "site/pictures")
        let run = try publish()
        #expect(names.count == 2)
        for name in names { #expect(run.errors.contains("\(name): warning: it has changed")) }
        #expect(try folder.files(in: "site/pictures") == before)
    }

    @Test func aPictureThatHasBecomeJunkIsMadeAgain() throws {
        let (name, bytes) = try #require(try folder.files(in: "site/pictures").first)
        try folder.write("site/pictures/\(name)", ascii("junk"))
        let run = try publish()
        #expect(run.status == 0)
        #expect(run.errors.contains("1 new, 1 unchanged"))
        let after = try folder.files(in: "site/pictures")
        #expect(after.count == 2)
        #expect(after.values.contains(bytes))
        #expect(try !folder.text("site/index.html").contains(name))
    }

    @Test(arguments: [true, false]) func editedPagesStopTheRunUntilOverwritten(keepsLedger: Bool) throws {
        let pages = try minify()
        try folder.write("site/sea/index.html.gz", [0])
        try folder.write("site/about.html", ascii("mine"))
        try folder.remove("photos/Sea")
        try folder.write("photos/Alps/new.png", Picture.flat(1, 2, 3).png())
        if !keepsLedger { try folder.remove("site/.gallerybg-site") }
        let before = try folder.files(in: "site")
        let run = try publish()
        #expect(run.status == 1)
        #expect(pages.count == 5)
        for page in pages { #expect(run.errors.contains("@site/\(page) is not as gallerybg wrote it")) }
        #expect(try folder.files(in: "site") == before)

        #expect(try publish("--overwrite").status == 0)
        #expect(!folder.has("site/sea"))
        #expect(try folder.files(in: "site/pictures").count == 2)
        #expect(try folder.text("site/about.html") == "mine")
        #expect(try publish().status == 0)
    }

    @Test func anUnusedPictureThatNothingListsFailsTheRun() throws {
        let stray = "site/pictures/0123456789abcdef-16.jpg"
        try folder.write(stray, Picture.flat(1, 2, 3).jpeg)
        let run = try publish()
        #expect(run.status == 1)
        #expect(run.errors.contains("@\(stray): the site no longer shows it"))
        #expect(try publish("--overwrite").status == 0)
        #expect(!folder.has(stray))
    }

    @Test(.needs(tools: "setpriv")) func aFileThatCannotBeRemovedFailsEveryRun() throws {
        try folder.remove("photos/Sea")
        chmod(folder["site/sea"], 0o555)
        defer { chmod(folder["site/sea"], 0o755) }
        for _ in 0..<2 {
            let done = try Child("preview photos -o site/ --albums", in: folder, wrapper: Child.unprivileged)
                .finish()
            #expect(done.status == 1)
            #expect(done.errors.contains("cannot remove site/sea/index.html"))
        }
    }

    @Test func aLedgerFromElsewhereRemovesNothingOutsideTheSite() throws {
        try folder.write("outside/index.html", ascii("mine"))
        let entry = """
            {"key": "a", "files": [{"name": "../../outside/index.html", "width": 1, "height": 1}], \
            "album": "", "folder": "../outside", "link": "../outside/index"}

            """
        try folder.write("site/.gallerybg-site", ascii(entry))
        #expect(try publish("--overwrite").status == 0)
        #expect(try folder.text("outside/index.html") == "mine")
    }

    @Test func aReplacedPageLosesItsCompressedTwin() throws {
        for album in ["alps", "sea"] { try folder.write("site/\(album)/index.html.gz", [0]) }
        try folder.write("photos/Alps/new.png", Picture.flat(1, 2, 3).png())
        #expect(try publish().status == 0)
        #expect(!folder.has("site/alps/index.html.gz"))
        #expect(folder.has("site/sea/index.html.gz"))
    }

    @Test(.needs(tools: "setpriv")) func aFolderThatCannotBeListedHidesNothing() throws {
        func status() throws -> Int32 {
            try Child("preview photos -o site/ --albums", in: folder, wrapper: Child.unprivileged).finish()
                .status
        }
        try folder.remove("photos/Sea")
        chmod(folder["site/sea"], 0)
        #expect(try status() == 1)
        chmod(folder["site/sea"], 0o755)
        chmod(folder["site/pictures"], 0o311)
        #expect(try status() == 0)
        chmod(folder["site/pictures"], 0o755)
        #expect(try folder.files(in: "site/pictures").count == 1)
    }
}
