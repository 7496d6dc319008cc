import Foundation
import GallerySystem
import Testing

/// A photo or folder that a run cannot read stays on the site as it was last published.
@Suite(.needs(tools: "setpriv")) struct UnreadableInputTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        for (index, name) in ["Alps/a", "Alps/b", "Alps/c", "Sea/d", "Sea/Reef/e", "Town/f"].enumerated() {
            let words = [
                "dc:title": "Title \(index)", "exif:DateTimeOriginal": "2024-05-01T1\(9 - index):00:00",
            ]
            try folder.write("photos/\(name).png", Picture.flat(UInt8(20 * index), 0, 0).png(xmp: words))
        }
    }

    @discardableResult
    private func publish(_ options: String) throws -> Int32 {
        try Child("preview photos -r -o site/ \(options)", in: folder, wrapper: Child.unprivileged).finish()
            .status
    }

    private func published() throws -> [String: [UInt8]] {
        try folder.files(in: "site").filter { $0.key != ".gallerybg-site" }
    }

    @Test(arguments: [
        ("--formats jpeg", "PNG is not among the formats"), ("--max-pixels 99", "past the limit of 99"),
    ])
    func aSecondRunKeepsToTheLimitsAsAFirstDoes(option: String, message: String) throws {
        let folder = try Folder([
            "a.png": Picture.flat(1, 2, 3, size: 10).png(), "b.jpg": Picture.photo(8, 8).jpeg,
        ])
        #expect(try Run("preview @a.png @b.jpg -o @old/", in: folder).status == 0)
        for site in ["old", "new"] {
            let run = try Run("preview @a.png @b.jpg -o @\(site)/ \(option)", in: folder)
            #expect(run.status == 1)
            #expect(run.errors.contains(message))
        }
    }

    @Test(
        .needs(.expat),
        arguments: ["Alps/b.png", "Alps", "Sea", "Sea/Reef", "Town/f.png"],
        ["--albums --url https://example.org/", "--albums --sort date", "--sort date --captions none", ""])
    func aLockedInputChangesNothing(name: String, options: String) throws {
        #expect(try publish(options) == 0)
        let before = try published()
        chmod(folder["photos/\(name)"], 0)
        for _ in 0..<2 {
            #expect(try publish(options) == 1)
            #expect(try published() == before)
        }
        chmod(folder["photos/\(name)"], 0o755)
        #expect(try publish(options) == 0)
        #expect(try published() == before)
    }

    @Test(.needs(.expat), arguments: ["Alps/b.png", "Alps", "Sea", "Sea/Reef"], [0, 0o444] as [mode_t])
    func aLockedFolderKeepsWhatItsGalleryTextSaid(name: String, folderMode: mode_t) throws {
        let texts = [
            "": "sort: newest", "Alps/": "title: Peaks\ncover: b.png\nfirst: c.png\naddress: high\n\nSnow.",
            "Sea/": "title: Water\n\nWaves.", "Sea/Reef/": "title: Corals",
        ]
        for (path, text) in texts { try folder.write("photos/\(path)gallery.txt", text.utf8) }
        #expect(try publish("--albums") == 0)
        let before = try published()
        chmod(folder["photos/\(name)"], name.hasSuffix(".png") ? 0 : folderMode)
        defer { chmod(folder["photos/\(name)"], 0o755) }
        for _ in 0..<2 {
            #expect(try publish("--albums") == 1)
            #expect(try published() == before)
        }
    }

    @Test(.needs(.expat)) func aLockedGalleryTextStopsTheRun() throws {
        chmod(try folder.write("photos/Alps/gallery.txt", "hide: a.png".utf8), 0)
        #expect(try publish("--albums") == 1)
        #expect(!folder.has("site"))
    }

    @Test(.needs(.expat)) func whatIsHiddenBesideItStillGoes() throws {
        try publish("--albums")
        try folder.write("photos/Alps/gallery.txt", "hide: c.png".utf8)
        try replace("Alps/c.png", with: folder.bytes("photos/Alps/c.png"))
        try replace("Alps/b.png", with: ascii("words"))
        #expect(try publish("--albums") == 1)
        #expect(try folder.text("site/alps/index.html").contains("Title 1"))
        #expect(try !folder.text("site/alps/index.html").contains("Title 2"))
    }

    /// Replaces a photo with a new file, as an export does. The inode changes, since both exist at once.
    private func replace(_ name: String, with bytes: [UInt8]) throws {
        try folder.write("export", bytes)
        try #require(rename(folder["export"], folder["photos/\(name)"]) == 0)
    }

    @Test(
        .needs(.expat),
        arguments: [
            ["exif:DateTimeOriginal": "2024-05-01T08:30:00"], ["xmpMM:OriginalDocumentID": "0F3A9C"], [:],
        ] as [[String: String]], [true, false])
    func whatIsExportedAgainAndWithheldBesideItStillGoes(marks: [String: String], isRejected: Bool) throws {
        var words = marks
        words["dc:title"] = "Private"
        try replace("Alps/c.png", with: Picture.flat(40, 0, 0).png(xmp: words))
        try publish("--albums")
        try #require(try folder.text("site/alps/index.html").contains("Private"))

        if isRejected {
            words["xmp:Rating"] = "-1"
        } else {
            try folder.write("photos/Alps/gallery.txt", "hide: c.png".utf8)
        }
        try replace("Alps/c.png", with: Picture.flat(45, 0, 0).png(xmp: words))
        try replace("Alps/b.png", with: ascii("half an export"))
        #expect(try publish("--albums") == 1)
        #expect(try folder.text("site/alps/index.html").contains("Title 1"))
        #expect(try !folder.text("site/alps/index.html").contains("Private"))
    }

    @Test(.needs(.expat))
    func anUndatedPhotoStaysBesideAnOldDraftAndFarFromANewOne() throws {
        try replace("Alps/b.png", with: Picture.flat(20, 0, 0).png())
        try folder.write("photos/Alps/draft.png", Picture.flat(0, 0, 99).png())
        try folder.write("photos/gallery.txt", "hide: draft*".utf8)
        try publish("--albums")
        let before = try published()
        try folder.write("photos/Town/draft.png", Picture.flat(0, 99, 99).png())
        try replace("Alps/b.png", with: ascii("half an export"))
        #expect(try publish("--albums") == 1)
        #expect(try published() == before)
    }

    @Test func aPhotoThatIsReplacedByJunkStays() throws {
        try publish("--albums")
        let before = try published()
        try replace("Alps/b.png", with: ascii("words"))
        #expect(try publish("--albums") == 1)
        #expect(try published() == before)
    }

    @Test(.needs(.expat)) func whatIsDeletedBesideItStillGoes() throws {
        try folder.write("photos/Alps/bb.png", ascii("never a picture"))
        try folder.write("photos/Zoo/z.png", Picture.flat(0, 9, 0).png())
        try publish("--albums")
        chmod(folder["photos/Alps/a.png"], 0)
        chmod(folder["photos/Sea"], 0)
        defer { chmod(folder["photos/Sea"], 0o755) }
        for name in ["Alps/b.png", "Alps/c.png", "Town"] { try folder.remove("photos/\(name)") }
        #expect(try publish("--albums --style average") == 1)
        #expect(try Array(folder.links(in: "site/alps/index.html").keys) == ["#000000"])
        #expect(!folder.has("site/town"))
        #expect(try folder.files(in: "site/pictures").count == 4)
    }

    @Test func itsWordsStillFollowTheCaptions() throws {
        try publish("--albums")
        chmod(folder["photos/Alps/b.png"], 0)
        try publish("--albums --captions none")
        for (name, bytes) in try folder.files(in: "site") {
            #expect(!bytes.contains(ascii("Title 1")), "\(name)")
        }
    }

    @Test(.needs(.expat)) func withoutALedgerTheSiteStaysAsItIs() throws {
        try publish("--albums")
        let before = try published()
        try folder.remove("site/.gallerybg-site")
        chmod(folder["photos/Town/f.png"], 0)
        #expect(try publish("--albums") == 1)
        #expect(try published() == before)
    }

    @Test(.needs(.expat), arguments: ["", "--albums"]) func aLockedFolderThatHeldABrokenFileKeepsItsPictures(
        options: String
    )
        throws
    {
        try folder.write("photos/Alps/bb.png", ascii("never a picture"))
        try publish(options)
        let before = try folder.files(in: "site/pictures")
        chmod(folder["photos/Alps"], 0)
        defer { chmod(folder["photos/Alps"], 0o755) }
        try publish(options)
        #expect(try folder.files(in: "site/pictures") == before)
    }

    @Test(.needs(.expat)) func lockedNeighborsKeepTheirOwnPictures() throws {
        try publish("")
        let before = try published()
        for name in ["Alps", "Town"] { chmod(folder["photos/\(name)"], 0) }
        try folder.move("photos/Town", to: "photos/Village")
        try folder.move("photos/Sea", to: "photos/Zoo")
        try publish("")
        chmod(folder["photos/Alps"], 0o755)
        try publish("")
        chmod(folder["photos/Village"], 0o755)
        #expect(try published().keys.sorted() == before.keys.sorted())
        #expect(try !folder.text("site/index.html").contains("<strong>This picture cannot"))
    }

    @Test(.needs(.expat)) func aWithheldDescriptionStaysWithheld() throws {
        let photo = Picture.flat(1, 2, 3).png(xmp: ["dc:title": "Own", "dc:description": "Secret"])
        try folder.write("photos/Alps/b.png", photo)
        try folder.write("words.csv", ascii("path,title,description\nAlps/b.png,,Secret\n"))
        for mode: mode_t in [0o644, 0] {
            chmod(folder["photos/Alps/b.png"], mode)
            try publish("--captions-from words.csv")
            #expect(try !folder.text("site/index.html").contains("Secret"))
        }
    }

    @Test(.needs(.expat)) func theLedgerNamesNoFolderThatNoPageShows() throws {
        try folder.write("photos/Client/z.png", ascii("never a picture"))
        try publish("--albums")
        #expect(try !folder.text("site/.gallerybg-site").contains("Client"))
    }
}
