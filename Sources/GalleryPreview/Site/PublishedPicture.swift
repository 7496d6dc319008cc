import GalleryColor

/// The files that show one picture on a site, as the site's ledger keeps them between runs.
///
/// The ledger is uploaded with the rest, so it holds no path and none of the original's metadata.
struct PublishedPicture: Sendable {
    struct File: Sendable {
        let name: String
        let width: Int
        let height: Int

        var url: String { SiteFolder.picturesName + "/" + name }
    }

    /// The fingerprint of the original and of the settings that the files were made with.
    let key: String
    /// Narrowest first, and never empty.
    let files: [File]
    let placeholder: String?
    /// The original's record, and the options that it was measured with.
    var measured: (options: String, record: ImageRecord)?

    var image: PageFigure.Image {
        let largest = files[files.count - 1]
        var image = PageFigure.Image(source: largest.url, width: largest.width, height: largest.height)
        image.choices = files.map { ($0.url, $0.width) }
        image.placeholder = placeholder
        image.isCutout = largest.name.hasSuffix(".png")
        return image
    }

    var fields: FieldValue {
        var record = measured?.record
        record?.path = ""
        let fileFields = files.map {
            FieldValue(object: [
                "name": .text($0.name), "width": FieldValue($0.width), "height": FieldValue($0.height),
            ])
        }
        return FieldValue(object: [
            "key": .text(key), "files": .list(fileFields), "placeholder": placeholder.map(FieldValue.text),
            "options": measured.map { .text($0.options) }, "record": record?.fields,
        ])
    }
}

extension PublishedPicture {
    init(fields: FieldValue) throws {
        key = try fields["key"].asText()
        files = try fields["files"].asList().map {
            File(
                name: try $0["name"].asText(), width: try $0["width"].asCount(),
                height: try $0["height"].asCount())
        }
        guard !files.isEmpty else { throw FieldValue.Invalid() }
        placeholder = try? fields["placeholder"].asText()
        measured = try? (fields["options"].asText(), ImageRecord(fields: fields["record"]))
    }
}
