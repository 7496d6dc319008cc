import Foundation
import Testing

/// A `gallery.txt` as people type and save it.
struct GalleryTextTests {
    private static let clean = "title: Café\nhide: b é.png\n\nFirst paragraph.\n\nFirst: we climbed.\n"
    private static let variants: [[UInt8]] = [
        Array(clean.replacing("\n", with: "\r\n").utf8), Array(clean.replacing("\n", with: "\r").utf8),
        Array(("\u{feff}" + clean).utf8),
        [0xff, 0xfe] + clean.utf16.flatMap { [UInt8($0 & 0xff), UInt8($0 >> 8)] },
        Array(("\n\n" + clean.replacing("\n", with: " \n\t\n")).utf8),
        Array(clean.replacing("title: ", with: "  Title\u{a0}:").replacing("hide: ", with: "HIDE:\t").utf8),
        Array(clean.replacing("b é", with: "b e\u{301}").utf8),
        Array(("# Mine\n" + clean.replacing("hide", with: "\n# Not for anyone\nhide")).utf8),
    ]
    private let library: Library

    init() throws { library = try Library(["Sea/a.png": 10, "Sea/b é.png": 11, "Sea/Reef/c.png": 12]) }

    @Test(arguments: variants.indices) func everyWayToSaveItGivesTheSameSite(variant: Int) throws {
        try library.curate("Sea", Self.clean)
        try library.publish(to: "clean/")
        #expect(try library.reds(in: "clean/café/index.html") == [10])
        #expect(try library.folder.text("clean/café/index.html").contains(">First: we climbed.</p>"))
        try library.folder.remove("photos/Sea/gallery.txt")
        try library.folder.write("photos/Sea/Gallery.TXT", Self.variants[variant])
        try library.publish()
        #expect(
            try library.folder.text("site/café/index.html") == library.folder.text("clean/café/index.html"))
    }

    @Test(arguments: [
        ("title: A\nhdie: a.png", "line 2: unknown key 'hdie'; did you mean 'hide'?"),
        ("title: A\n\nhdie: a.png", "line 3: unknown key 'hdie'"),
        ("theme: dark", "line 1: unknown key 'theme'; the keys are title, address,"),
        ("hide a.png", "line 1: expected 'key: value'"),
        ("\nWords.\nHide: a.png", "line 3: 'Hide:' stands in the introduction"),
        ("title: A\n\nhide a.png", "line 3: the introduction would publish the name 'a.png'"),
        ("\nWords.\nExclude = Reef", "line 3: the introduction would publish the name 'Reef'"),
        ("title: A\n\nCover: a.png", "line 3: the introduction would publish the name 'a.png'"),
        ("title:", "line 1: 'title' has no value"),
        ("title: A\r\ntitle: B", "line 2: 'title' is given twice"),
        ("sort: latest", "line 1: 'sort' takes one of name, date, newest, color, not 'latest'"),
        ("first: z.png", "line 1: 'z.png' matches no picture or subfolder"),
        ("hide: ../Sea", "line 1: '../Sea' matches no picture or subfolder"),
        ("cover: Reef/c.png", "line 1: the cover 'Reef/c.png' is no picture of this album"),
        ("cover: a.png\nhide: a.png", "line 1: the cover 'a.png' is hidden"),
        ("address: ../up", "line 1: 'address' takes"), ("address: Pictures", "line 1: 'address' takes"),
        ("address: ..", "line 1: 'address' takes"),
        ("link: A | a.html", "line 1: 'link' goes in the top folder's gallery.txt"),
    ])
    func aFaultStopsTheRunBeforeAnythingIsWritten(text: String, message: String) throws {
        try library.curate("Sea", text)
        try library.curate("Sea/Reef", "hide: gone")
        let run = try library.publish(status: 1)
        #expect(run.errors.contains("@photos/Sea/gallery.txt: " + message), "\(run.errors)")
        #expect(run.errors.contains("@photos/Sea/Reef/gallery.txt: line 1: 'gone' matches no"))
        #expect(!library.folder.has("site"))
    }

    @Test(arguments: [
        "A | javascript:alert(1)", "A | JavaScript:alert(1)//@x", "A | java\tscript:alert(1)",
        "A | \u{1}javascript:1",
        "A | javascript:\u{301}1", "A | data:text/html,x", "A | vbscript:x", "about.html", "| about.html",
        "A |",
    ])
    func aLinkCarriesNoScript(link: String) throws {
        try library.curate("", "link: " + link)
        #expect(try library.publish(status: 1).errors.contains("line 1: 'link' takes LABEL | URL"))
    }

    @Test(arguments: [
        "First: we climbed", "Address: 1 High Street", "Visit Reef", "Rating: *****", "#1 of all",
    ])
    func proseThatLooksALittleLikeAKeyIsProse(line: String) throws {
        try library.curate("Sea", "title: Sea\n\n" + line)
        try library.publish()
        #expect(try library.folder.text("site/sea/index.html").contains(">\(line)</p>"))
    }

    @Test func aFileThatCannotBeUsedIsNeverPassedOver() throws {
        let files: [(name: String, bytes: [UInt8], message: String)] = [
            ("gallery.txt", ascii("title: Caf") + [0xe9], "the file is not UTF-8"),
            (
                "gallery.txt", Array(repeating: 10, count: (1 << 20) + 1),
                "it must be a regular file of at most 1 MiB"
            ),
            ("gallery.txt", [], "the file is empty"),
            ("gallery.txt.txt", ascii("hide: a.png"), "save it as plain text, named gallery.txt"),
            ("gallery.rtf", ascii("{\\rtf1 hide: a.png}"), "save it as plain text, named gallery.txt"),
        ]
        for (name, bytes, message) in files {
            try library.folder.write("photos/Sea/\(name)", bytes)
            #expect(try library.publish(status: 1).errors.contains("@photos/Sea/\(name): \(message)"))
            try library.folder.remove("photos/Sea/\(name)")
        }
    }
}
