import GalleryColor
import GalleryRecords

/// What a site remembers between runs, as a line of JSON for each picture and for each address.
///
/// It is uploaded with the rest, so it holds no path and none of the originals' metadata, but only fingerprints.
struct Ledger: Sendable {
    /// By key.
    private(set) var pictures: [String: PublishedPicture] = [:]
    private(set) var keysOfStamps: [String: String] = [:]
    /// The address that each picture and each album had, by the fingerprints that it can be known by.
    private(set) var addresses: [String: String] = [:]

    init(_ text: [UInt8]) {
        var json = JSONReader(text)
        while let fields = try? json.value() {
            if let picture = try? PublishedPicture(fields: fields) {
                pictures[picture.key] = picture
                if let stamp = picture.stamp { keysOfStamps[stamp] = picture.key }
            } else if let address = fields["address"].typedText {
                for mark in (try? fields["marks"].asList()) ?? [] {
                    addresses[mark.typedText ?? ""] = address
                }
            }
        }
    }

    /// The pictures come first, where version 1.1 looks for them.
    static func text(pictures: [PublishedPicture], addresses: [(address: String, marks: [String])]) -> [UInt8]
    {
        var text: [UInt8] = []
        for picture in pictures { text += (picture.fields.json + "\n").utf8 }
        for (address, marks) in addresses {
            text +=
                (FieldValue(object: ["address": .text(address), "marks": .list(marks.map(FieldValue.text))])
                .json + "\n").utf8
        }
        return text
    }
}
