import Foundation
import Testing

/// A folder `photos` of one-color pictures, each identified by its red level, and the site made from it.
struct Library {
    let folder: Folder

    init(_ pictures: KeyValuePairs<String, UInt8>) throws {
        folder = try Folder()
        for (name, red) in pictures { try add(name, red: red) }
    }

    func add(_ name: String, red: UInt8, taken: String? = nil) throws {
        let picture = Picture.flat(red, 0, 0)
        try folder.write(
            "photos/\(name)", taken.map { picture.png(xmp: ["exif:DateTimeOriginal": $0]) } ?? picture.png())
    }

    /// Writes the `gallery.txt` of a folder in `photos`.
    func curate(_ path: String, _ text: String) throws {
        try folder.write("photos/\(path)/gallery.txt", text.utf8)
    }

    @discardableResult
    func publish(_ arguments: String = "@photos --albums", to site: String = "site/", status: Int32 = 0)
        throws -> Run
    {
        let run = try Run("preview \(arguments) --style average -o @\(site)", in: folder)
        #expect(run.status == status, "\(run.errors)")
        return run
    }

    /// The red levels of a page's pictures, in order.
    func reds(in page: String) throws -> [Int] {
        try folder.text(page).matches(of: /<figure [^>]*data-color="#(\w\w)/).compactMap {
            Int($0.1, radix: 16)
        }
    }

    /// Each album's address, keyed by the red level of its cover.
    func addresses(in site: String = "site") throws -> [Int: String] {
        let found = try folder.text("\(site)/index.html").matches(of: /<figcaption><a href="([^\/]+)\//)
        return Dictionary(
            uniqueKeysWithValues: zip(try reds(in: "\(site)/index.html"), found.map { String($0.1) }))
    }

    /// The overview's headings and the titles of its albums, in order.
    func outline() throws -> [String] {
        try folder.text("site/index.html").matches(of: /<(h[2-6]|figcaption><a)[^>]*>([^<]+)/).map {
            $0.1.hasPrefix("h") ? "\($0.1) \($0.2)" : String($0.2)
        }
    }

    /// Whether any file of the site has a text in its path or its content.
    func siteMentions(_ text: String) throws -> Bool {
        try folder.files(in: "site").contains { path, bytes in
            (path + String(decoding: bytes, as: UTF8.self)).lowercased().contains(text.lowercased())
        }
    }
}
