import GalleryColor
import GalleryManifests
import GalleryRecords

/// What a site remembers between runs: a line of JSON for each input, in the order of the inputs, then one
/// for each album, in the order of the overview, and one for each page of a picture that is gone.
struct Ledger: Sendable {
    /// The HTML file that a picture has with `--url`.
    struct PicturePage: Hashable, Sendable {
        let folder: String
        let link: String

        var path: ImagePath { SiteFolder.page(link, in: folder) }
    }

    private typealias Address = (address: String, marks: [String])

    private(set) var entries: [LedgerEntry] = []
    private(set) var albums: [LedgerAlbum] = []
    var gone: [PicturePage] = []
    /// The published pictures, by the fingerprint of the original.
    private(set) var pictures: [String: PublishedPicture] = [:]
    private(set) var keysOfStamps: [String: String] = [:]
    /// Indices into `albums`, by address and by the hash of the titles.
    private(set) var placeOfAddress: [String: Int] = [:]
    private(set) var placesOfMark: [String: [Int]] = [:]

    init(entries: [LedgerEntry], albums: [LedgerAlbum]) {
        self.entries = entries
        for album in albums { add(album) }
    }

    init(_ text: [UInt8]) {
        var links: [Address] = []
        // This skips the last line, which is the seal (a checksum) and not JSON.
        for fields in text.split(separator: UInt8(ascii: "\n")).compactMap(FieldValue.init(json:)) {
            let marks = fields["marks"].texts
            if let link = fields["gone"].typedText {
                let folder = fields["folder"].typedText.flatMap(Addresses.checked) ?? ""
                if Addresses.checked(link) != nil { gone.append(PicturePage(folder: folder, link: link)) }
            } else if let address = fields["address"].typedText, marks.first?.count == Addresses.linkLength {
                links.append((address, marks))
            } else if fields["address"] == .null {
                entries.append(LedgerEntry(fields: fields))
            } else if let album = LedgerAlbum(fields: fields) {
                add(album)
            }
        }
        adopt(links)
        for picture in entries.compactMap(\.picture) {
            // If one file is in two albums, only a cover's entry has crops, so that entry wins.
            if pictures[picture.key]?.crops.isEmpty ?? true { pictures[picture.key] = picture }
            if let stamp = picture.stamp { keysOfStamps[stamp] = picture.key }
        }
    }

    var text: [UInt8] {
        let lost = gone.map { FieldValue(object: ["gone": .text($0.link), "folder": .text($0.folder)]) }
        return (entries.map(\.fields) + albums.map(\.fields) + lost).flatMap { ($0.json + "\n").utf8 }
    }

    var pictureNames: Set<String> { Set(entries.compactMap(\.picture).flatMap(\.allFiles).map(\.name)) }

    /// The number of pictures in each folder of the site.
    var pictureCounts: [String: Int] {
        Dictionary(grouping: entries.filter { $0.picture != nil }, by: \.folder).mapValues(\.count)
    }

    /// The pictures' own pages that the site has, or would have with `--url`.
    var picturePages: [PicturePage] {
        var seen: Set<PicturePage> = []
        let living = entries.flatMap { entry in
            ([entry.folder] + entry.formerFolders).compactMap { folder in
                entry.link.map { PicturePage(folder: folder, link: $0) }
            }
        }
        return (gone + living).filter { seen.insert($0).inserted }
    }

    /// The paths of `picturePages`, and of each folder's `index.html`.
    var pages: Set<ImagePath> {
        let picturePages = picturePages
        let folders = Set([""] + albums.flatMap(\.allAddresses) + picturePages.map(\.folder))
        return Set(picturePages.map(\.path) + folders.map { SiteFolder.page("index", in: $0) })
    }

    func album(at address: String) -> LedgerAlbum? { placeOfAddress[address].map { albums[$0] } }

    private mutating func add(_ album: LedgerAlbum) {
        placeOfAddress[album.address] = albums.count
        placesOfMark[album.mark, default: []].append(albums.count)
        albums.append(album)
    }

    /// Reads the links of a version 1.2 ledger, which listed them separately, in the order of the pictures.
    /// Each had a hash of its album's folder and picture's key, then one of the folder and the capture time.
    private mutating func adopt(_ links: [Address]) {
        var folders = [""] + albums.map(\.address)
        for (index, link) in zip(entries.indices, links) {
            let key = entries[index].picture?.key ?? ""
            guard let place = folders.firstIndex(where: { Addresses.digest("\($0) \(key)") == link.marks[0] })
            else { continue }
            // The next picture is most likely in the same album.
            folders.swapAt(0, place)
            entries[index].folder = folders[0]
            entries[index].link = Addresses.checked(link.address)
            entries[index].wholeTimeMark = link.marks.dropFirst().first
        }
    }
}
