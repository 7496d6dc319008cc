import GalleryCodecs
import GalleryColor
import GalleryRecords

/// What a photographer wrote about a picture: from its XMP, or else from its Exif or IPTC.
package struct PictureMetadata: Sendable {
    private static let rejectedRating: Double = -1

    package var title: String?
    package var description: String?
    package var alt: String?
    package var taken: CaptureTime?
    package var credits = Credits()
    /// What every export of one photo has in common.
    package var originalID: String?
    /// Nil if its rating cannot be read.
    package var isRejected: Bool? = false
    /// Says that some of it could not be read, if so.
    package var warning: ImageWarning?

    package init() {}

    init(source: ByteSource, path: ImagePath) throws(ImageError) {
        let stored = StoredMetadata(source: source)
        let xmp = try XMPProperties(stored.xmp)
        let boilerplate = Boilerplate(
            fileName: path.name.description, camera: stored.texts[.cameraModel]?.first)
        func texts(_ key: StoredMetadata.Key) -> [String] { stored.texts[key] ?? [] }
        func firstWritten(_ candidates: [String]) -> String? {
            candidates.lazy.map(\.oneLine).first { !boilerplate.matches($0) }
        }
        title = firstWritten(xmp[.title].prefix(1) + texts(.title))
        description = firstWritten(xmp[.description].prefix(1) + texts(.description))
        alt = firstWritten(xmp[.alt])
        let stamps: [String] = texts(.taken) + xmp[.exifTime] + xmp[.dateCreated] + texts(.digitized)
        let times = stamps.compactMap(CaptureTime.init)
        if var time = times.first {
            let stated = texts(.takenOffset).compactMap(CaptureTime.offset)
            time.offset = (stated + times.filter { $0.local == time.local }.compactMap(\.offset)).first
            time.fraction = texts(.takenFraction).first ?? ""
            taken = time
        }
        credits.creators = xmp[.creator].isEmpty ? Array(texts(.creator).prefix(1)) : xmp[.creator]
        credits.copyright = (xmp[.rights] + texts(.copyright)).first
        credits.line = (xmp[.credit] + texts(.credit)).first
        credits.license = (xmp[.webStatement] + xmp[.commonsLicense]).first
        originalID = xmp[.originalDocumentID].first
        isRejected = xmp.mayHideRating ? nil : xmp[.rating].first.flatMap(Double.init) == Self.rejectedRating
        warning = xmp.fault.map {
            ImageWarning(
                .badMetadata, "its XMP is not well-formed XML (\($0)), so titles or credits may be missing")
        }
    }

    /// Gives a record the fields of `--metadata`.
    func describe(_ record: inout ImageRecord) {
        record.title = title
        record.alt = alt
        record.metadata.taken = taken?.description
        record.metadata.description = description
        record.metadata.creator = credits.creator
        record.metadata.copyright = credits.copyright
    }
}
