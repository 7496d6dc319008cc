import GalleryColor
import GalleryImaging

/// The files that show one picture on a site, as the site's ledger keeps them between runs.
struct PublishedPicture: Sendable {
    struct File: Hashable, Sendable {
        let name: String
        let width: Int
        let height: Int
        /// The file's size in bytes. Nil in a ledger of version 1.
        let size: Int?

        var inPage: PageFigure.Image.File {
            .init(url: "\(ThumbnailName.folder)/\(name)", width: width, height: height)
        }
    }

    /// The fingerprints of the original, and of the settings that the files were made with.
    let key: String
    let settings: String
    /// Fingerprint of the original's size, times and inode. While it matches, the original is not read.
    var stamp: String?
    /// The thumbnails, narrowest first. Never empty.
    let files: [File]
    /// The JPEG for link previews, which may be one of `files`.
    let preview: File?
    /// Thumbnails cropped to a cover's shape, narrowest first. Empty unless it is a cover that needs them.
    var crops: [File] = []
    let placeholder: String?
    let isCutout: Bool
    /// The original's record, and the options that it was measured with.
    var measured: (options: String, record: ImageRecord)?

    var allFiles: [File] { files + crops + [preview].compactMap { $0 }.filter { !files.contains($0) } }

    var image: PageFigure.Image {
        PageFigure.Image(
            files: files.map(\.inPage), placeholder: placeholder, isCutout: isCutout, preview: preview?.inPage
        )
    }

    var coverImage: PageFigure.Image {
        crops.isEmpty ? image : PageFigure.Image(files: crops.map(\.inPage), placeholder: placeholder)
    }

    var fields: FieldValue {
        var record = measured?.record
        record?.path = ""
        return FieldValue(object: [
            "key": .text(key), "settings": .text(settings), "stamp": stamp.map(FieldValue.text),
            "files": .list(files.map(\.fields)), "preview": preview?.fields,
            "crops": crops.isEmpty ? nil : .list(crops.map(\.fields)),
            "placeholder": placeholder.map(FieldValue.text),
            "cutout": isCutout ? .flag(true) : nil, "options": measured.map { .text($0.options) },
            "record": record?.fields,
        ])
    }
}

extension PublishedPicture {
    init(fields: FieldValue) throws {
        key = try fields["key"].asText()
        settings = fields["settings"].typedText ?? ""
        stamp = fields["stamp"].typedText
        files = try fields["files"].asList().map(File.init(fields:))
        guard !files.isEmpty else { throw FieldValue.Invalid() }
        preview = try? File(fields: fields["preview"])
        crops = (try? fields["crops"].asList().map(File.init(fields:))) ?? []
        placeholder = fields["placeholder"].typedText
        isCutout = fields["cutout"] == .flag(true)
        measured = try? (fields["options"].asText(), ImageRecord(fields: fields["record"]))
    }
}

extension PublishedPicture.File {
    fileprivate var fields: FieldValue {
        FieldValue(object: [
            "name": .text(name), "width": FieldValue(width), "height": FieldValue(height),
            "size": size.map(FieldValue.init),
        ])
    }

    fileprivate init(fields: FieldValue) throws {
        // A ledger may have come from anywhere, and this name goes into paths and pages.
        let name = try fields["name"].asText()
        guard ThumbnailName(ImagePath(name)) != nil else { throw FieldValue.Invalid() }
        self.init(
            name: name, width: try fields["width"].asCount(),
            height: try fields["height"].asCount(), size: try? fields["size"].asCount())
    }
}
