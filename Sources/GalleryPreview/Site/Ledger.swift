import GalleryColor
import GalleryManifests
import GalleryRecords

/// What a site remembers between runs: a line of JSON for each input, in the order of the inputs, and for each album.
struct Ledger: Sendable {
    private typealias Address = (address: String, marks: [String])

    private(set) var entries: [LedgerEntry] = []
    /// By key.
    private(set) var pictures: [String: PublishedPicture] = [:]
    private(set) var keysOfStamps: [String: String] = [:]
    /// Each album's folder, by its mark.
    private(set) var albumFolders: [String: String] = [:]

    init(entries: [LedgerEntry], albumFolders: [String: String]) {
        self.entries = entries
        self.albumFolders = albumFolders
    }

    init(_ text: [UInt8]) {
        var links: [Address] = []
        // The seal in the last line is no JSON.
        for fields in text.split(separator: UInt8(ascii: "\n")).compactMap(FieldValue.init(json:)) {
            guard let address = fields["address"].typedText else {
                entries.append(LedgerEntry(fields: fields))
                continue
            }
            let marks = ((try? fields["marks"].asList()) ?? []).compactMap(\.typedText)
            if marks.first?.count == Addresses.linkLength {
                links.append((address, marks))
            } else if let mark = marks.first {
                albumFolders[mark] = Addresses.checked(address)
            }
        }
        adopt(links)
        for picture in entries.compactMap(\.picture) {
            pictures[picture.key] = picture
            if let stamp = picture.stamp { keysOfStamps[stamp] = picture.key }
        }
    }

    var text: [UInt8] {
        let albums = albumFolders.sorted { $0.value < $1.value }.map { mark, folder in
            FieldValue(object: ["address": .text(folder), "marks": .list([.text(mark)])])
        }
        return (entries.map(\.fields) + albums).flatMap { ($0.json + "\n").utf8 }
    }

    var pictureNames: Set<String> { Set(entries.compactMap(\.picture).flatMap(\.allFiles).map(\.name)) }

    /// The pages that the site has, or would have with `--url`.
    var pages: Set<ImagePath> {
        var pages: Set<ImagePath> = [SiteFolder.index]
        for entry in entries {
            guard let link = entry.link else { continue }
            for folder in [entry.folder] + entry.formerFolders {
                pages.formUnion(["index", link].map { SiteFolder.page($0, in: folder) })
            }
        }
        return pages
    }

    /// Version 1.2 listed the links apart, in the order of the pictures. Each had a hash of its album's folder and its
    /// picture's key, and then one of the folder and the capture time.
    private mutating func adopt(_ links: [Address]) {
        var folders = [""] + albumFolders.values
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
