import GalleryCodecs
import GalleryColor
import GalleryRecords

/// A picture's metadata: from its sidecar, or else its XMP, or else its IPTC or Exif.
package struct PictureMetadata: Sendable {
    private static let rejectedRating: Double = -1

    package var title: String?
    /// The description, with its line breaks kept.
    package var description: String?
    package var alt: String?
    package var taken: CaptureTime?
    package var credits = Credits()
    /// XMP's `OriginalDocumentID`, which all exports of one photo share.
    package var originalID: String?
    package var isRejected: Bool = false
    /// Why the rating is unknown, such as "its XMP cannot be decompressed". Nil if it is known or absent.
    package var unreadableRating: String?
    /// Set if part of the metadata could not be read.
    package var warning: ImageWarning?

    package init() {}

    init(source: ByteSource, path: ImagePath, sidecars: [Sidecar] = []) throws(ImageError) {
        let stored = StoredMetadata(source: source)
        let own = try Self.xmp(of: stored)
        let beside = sidecars.filter { $0.isFor(path) }.map(\.properties)
        // The sidecar of a sibling file, such as the raw, describes the same photo, so it fills gaps.
        let all = beside + [own] + sidecars.filter { !$0.isFor(path) }.map(\.properties)
        func xmp(_ name: XMPProperties.Name) -> [String] { all.map { $0[name] }.first { !$0.isEmpty } ?? [] }

        let boilerplate = Boilerplate(
            fileName: path.name.description, make: stored[.make].first, model: stored[.model].first)
        func firstWritten(_ name: XMPProperties.Name, or others: [String]) -> String? {
            // A text that was emptied in the sidecar hides the file's own text.
            if beside.first(where: { $0.stated.contains(name) })?[name].isEmpty == true { return nil }
            return (all.compactMap { $0[name].first } + others).first { !boilerplate.matches($0.oneLine) }
        }
        let exifDescriptions = stored[.description].filter { !boilerplate.isShootingMode($0) }
        title = firstWritten(.title, or: stored[.objectName] + stored[.title])?.oneLine
        description = firstWritten(.description, or: stored[.caption] + exifDescriptions + stored[.comment])
        alt = firstWritten(.alt, or: [])?.oneLine
        taken = Self.captureTime(in: stored, xmp: own, sidecars: beside)

        // The Metadata Working Group separates the names in Exif's Artist with a semicolon and a space.
        let artists = stored[.artist].first.map(Self.names) ?? []
        credits.creators =
            [xmp(.creator), artists, stored[.byline], Array(stored[.author].prefix(1))].first { !$0.isEmpty }
            ?? []
        credits.copyright = (xmp(.rights) + stored[.copyright] + stored[.copyrightNotice]).first
        credits.line = (xmp(.credit) + stored[.credit]).first
        credits.license = (xmp(.webStatement) + xmp(.commonsLicense)).first
        originalID = xmp(.originalDocumentID).first
        if let rated = all.first(where: { $0.mayHideRating || !$0[.rating].isEmpty }) {
            isRejected = rated[.rating].first.flatMap(Double.init) == Self.rejectedRating
            unreadableRating = rated[.rating].isEmpty ? rated.fault : nil
        }
        warning = all.compactMap(\.fault).first.map {
            ImageWarning(.badMetadata, "\($0), so titles or credits may be missing")
        }
    }

    /// Gives a record the fields of `--metadata`.
    func describe(_ record: inout ImageRecord) {
        record.title = title
        record.alt = alt
        record.metadata.taken = taken?.description
        record.metadata.description = description?.oneLine
        record.metadata.creator = credits.creator
        record.metadata.copyright = credits.copyright
    }

    /// The file's own XMP, brought up to date with its IPTC.
    private static func xmp(of stored: StoredMetadata) throws(ImageError) -> XMPProperties {
        var xmp = try XMPProperties(of: stored, named: "its XMP")
        guard !stored.xmp.isEmpty, stored.isIPTCNewer else { return xmp }
        xmp.replace(.title, with: stored[.objectName])
        xmp.replace(.description, with: stored[.caption])
        xmp.replace(.creator, with: stored[.byline])
        xmp.replace(.rights, with: stored[.copyrightNotice])
        xmp.replace(.credit, with: stored[.credit])
        xmp.replace(.dateCreated, with: stored.joined(.dateCreated, .timeCreated))
        return xmp
    }

    private static func names(in text: String) -> [String] {
        var names = [""]
        for word in text.split(separator: " ") {
            let isLast = word.hasSuffix(";")
            names[names.count - 1] += " " + word.dropLast(isLast ? 1 : 0)
            if isLast { names.append("") }
        }
        return names.map(\.trimmed).filter { !$0.isEmpty }
    }

    /// When the picture was taken, however roughly that is known, or else when it was scanned or saved.
    private static func captureTime(in stored: StoredMetadata, xmp: XMPProperties, sidecars: [XMPProperties])
        -> CaptureTime?
    {
        let original: [[String]] = [
            sidecars.flatMap { $0[.exifTime] + $0[.dateCreated] }, stored.joined(.taken, .takenOffset),
            xmp[.exifTime], xmp[.dateCreated], stored.joined(.dateCreated, .timeCreated),
            stored[.creationTime],
        ]
        let digital: [[String]] = [
            sidecars.flatMap { $0[.createDate] }, stored.joined(.digitized, .digitizedOffset),
            xmp[.createDate],
            xmp[.exifDigitized], stored.joined(.dateDigitized, .timeDigitized),
        ]
        let originalTimes = original.joined().compactMap(CaptureTime.init)
        let times = originalTimes + digital.joined().compactMap(CaptureTime.init)
        guard var time = times.first else { return nil }

        // One source may have only the date or lack the offset, while another has the same time in full.
        time = originalTimes.first { $0.local.hasPrefix(time.local) && $0.local != time.local } ?? time
        time.offset = times.filter { $0.local == time.local }.compactMap(\.offset).first
        time.fraction = stored[.takenFraction].first ?? ""
        return time
    }
}

extension StoredMetadata {
    /// Each value of `start`, followed by the field that completes it, such as its time or its offset.
    fileprivate func joined(_ start: Key, _ rest: Key) -> [String] {
        self[start].map { "\($0) \(self[rest].first ?? "")" }
    }
}
