/// One field of a record. A table of these drives JSON, CSV, the cache, `Codable` and manifest reading.
package struct RecordField: Sendable {
    package let name: String
    /// The value in a record, or nil to leave the field out.
    package let value: @Sendable (ImageRecord) -> FieldValue?
    /// Stores a value in a record. Fields are read in the table's order. It throws only `FieldValue.Invalid`.
    package let read: @Sendable (inout ImageRecord, FieldValue) throws -> Void

    init(
        _ name: String, value: @escaping @Sendable (ImageRecord) -> FieldValue?,
        read: @escaping @Sendable (inout ImageRecord, FieldValue) throws -> Void
    ) {
        self.name = name
        self.value = value
        self.read = read
    }

    /// A field that holds free text.
    private init(_ name: String, text: WritableKeyPath<ImageRecord, String?> & Sendable) {
        self.init(
            name, value: { $0[keyPath: text].map(FieldValue.text) },
            read: { $0[keyPath: text] = $1.typedText })
    }

    /// Every field, in the order of the output. New ones go at the end.
    package static let all: [RecordField] =
        standard + Extra.allCases.map(\.field) + toned + authored + metadata + [thumbnails, copied]

    package static let names = Set(all.map(\.name))

    /// The fields that need not be asked for.
    package static let standard: [RecordField] = [
        RecordField(
            "path", value: { .text($0.path.description) }, read: { $0.path = ImagePath(try $1.asText()) }),
        RecordField(
            "pathHex", value: { $0.path.hexUnlessText.map(FieldValue.text) }, read: readPathBytes
        ),
        RecordField("status", value: { .text($0.status.rawValue) }, read: readStatus),
        RecordField(
            "format", value: { $0.format.map(FieldValue.text) }, read: { $0.format = try $1.asText() }),
        RecordField(
            "width", value: { $0.width.map(FieldValue.init) },
            read: { $0.width = try $1.asCount() }),
        RecordField(
            "height", value: { $0.height.map(FieldValue.init) },
            read: { $0.height = try $1.asCount() }),
        RecordField(
            "hex", value: { $0.color.map(FieldValue.init) }, read: { $0.color = try $1.asColor().rounded }),
        RecordField(
            "rgb",
            value: { $0.color.map { FieldValue(levels: $0.roundedLevels) } },
            read: readLevels),
        RecordField(
            "coverage", value: { $0.coverage.map(FieldValue.number) },
            read: { $0.coverage = try $1.asNumber() }),
        RecordField("text", value: { $0.color.map { FieldValue($0.text) } }, read: { _, _ in }),
        RecordField("palette", value: palette, read: readPalette),
        RecordField(
            "warnings",
            value: { $0.error == nil ? .list($0.warnings.map { .text($0.message) }) : nil },
            read: { $0.warnings = try $1.asList().map { ImageWarning(nil, try $0.asText()) } }),
        RecordField(
            "error", value: error, read: readError),
        RecordField("warningCodes", value: warningCodes, read: readWarningCodes),
        RecordField(
            "fromThumbnail", value: { $0.isFromThumbnail ? .flag(true) : nil },
            read: { $0.isFromThumbnail = $1 == .flag(true) }),
    ]

    /// The tone and the toned colors. Reading them never fails, since a manifest may use these names itself.
    package static let toned: [RecordField] =
        [
            RecordField(
                "tone", value: { $0.color == nil ? nil : $0.tone.map { .text($0.rawValue) } },
                read: { $0.tone = (try? $1.asText()).flatMap(BackgroundTone.init(rawValue:)) })
        ] + tonedColors

    package static let tonedColors: [RecordField] = [
        RecordField("toned", value: { $0.toned($0.color) }, read: { _, _ in }),
        RecordField("tonedAccent", value: { $0.toned($0.accent) }, read: { _, _ in }),
        RecordField("tonedAmbient", value: tonedAmbient, read: { _, _ in }),
    ]

    /// The fields that people add by hand.
    package static let authored: [RecordField] = [
        RecordField("title", text: \.title), RecordField("alt", text: \.alt),
    ]

    /// The field that people mean by a name such as "Caption" or "alt text", if any.
    package static func authoredPath(calledBy name: String) -> WritableKeyPath<ImageRecord, String?>? {
        switch name.lowercased().filter(\.isLetter) {
        case "title", "caption": \.title
        case "alt", "alttext": \.alt
        default: nil
        }
    }

    /// The metadata fields. Like `thumbnails`, they are read leniently, since a manifest may use their names.
    package static let metadata: [RecordField] = [
        RecordField("taken", text: \.metadata.taken),
        RecordField("description", text: \.metadata.description),
        RecordField("creator", text: \.metadata.creator),
        RecordField("copyright", text: \.metadata.copyright),
        RecordField(
            "animated", value: { $0.metadata.isAnimated ? .flag(true) : nil },
            read: { $0.metadata.isAnimated = $1.typedText?.lowercased() == "true" }),
    ]

    package static let thumbnails = RecordField(
        "thumbnails", value: { $0.thumbnails.isEmpty ? nil : .list($0.thumbnails.map(\.fields)) },
        read: { $0.thumbnails = (try? $1.asList().map(Thumbnail.init(fields:))) ?? [] })

    package static let copied = RecordField("copied", text: \.copied)

    private static func tonedAmbient(of record: ImageRecord) -> FieldValue? {
        guard record.tone != nil, let grid = record.ambient else { return nil }
        return .list(grid.colors.compactMap(record.toned))
    }

    private static func readPathBytes(_ record: inout ImageRecord, _ value: FieldValue) throws {
        if let bytes = Hex.bytes(try value.asText().utf8) { record.path = ImagePath(bytes: bytes) }
    }

    private static func readStatus(_ record: inout ImageRecord, _ value: FieldValue) throws {
        let text = try value.asText()
        guard let status = ImageRecord.Status(rawValue: text) else {
            throw FieldValue.Invalid("'\(text)' is not one of ok, empty, partial and error")
        }
        record.status = status
    }

    /// Reads `rgb`, the more precise color. If `hex` disagrees, someone has edited `hex`, and that wins.
    private static func readLevels(_ record: inout ImageRecord, _ value: FieldValue) throws {
        let list = try value.asList()
        let levels =
            list.count == 3 ? try SIMD3(list[0].asNumber(), list[1].asNumber(), list[2].asNumber()) : nil
        guard let levels, levels.min() >= 0, levels.max() <= 255, !levels.sum().isNaN else {
            throw FieldValue.Invalid("expected three levels from 0 to 255")
        }
        let precise = SRGBColor(levels: levels)
        if record.color == nil || record.color?.bytes == precise.bytes { record.color = precise.rounded }
    }

    private static func palette(of record: ImageRecord) -> FieldValue? {
        let entries = record.palette.map {
            FieldValue(object: ["hex": FieldValue($0.color), "share": .number($0.share)])
        }
        return entries.isEmpty ? nil : .list(entries)
    }

    private static func readPalette(_ record: inout ImageRecord, _ value: FieldValue) throws {
        record.palette = try value.asList().map {
            PaletteColor(color: try $0["hex"].asColor(), share: try $0["share"].asNumber())
        }
    }

    private static func error(of record: ImageRecord) -> FieldValue? {
        record.error.map {
            FieldValue(object: ["code": .text($0.code.rawValue), "message": .text($0.message)])
        }
    }

    private static func readError(_ record: inout ImageRecord, _ value: FieldValue) throws {
        let code = ImageError.Code(rawValue: try value["code"].asText())
        record.error = ImageError(code, try value["message"].asText()).at(record.path)
    }

    private static func warningCodes(of record: ImageRecord) -> FieldValue? {
        let codes = record.warnings.compactMap(\.code)
        return codes.isEmpty ? nil : .list(codes.map { .text($0.rawValue) })
    }

    private static func readWarningCodes(_ record: inout ImageRecord, _ value: FieldValue) throws {
        for (index, code) in zip(record.warnings.indices, try value.asList()) {
            record.warnings[index].code = ImageWarning.Code(rawValue: try code.asText())
        }
    }
}

extension ImageRecord {
    fileprivate func toned(_ color: SRGBColor?) -> FieldValue? {
        guard let tone, let color else { return nil }
        return FieldValue(tone.applied(to: color))
    }

    /// The record as an object.
    package var fields: FieldValue {
        .object(
            RecordField.all.compactMap { field in field.value(self).map { FieldValue.Member(field.name, $0) }
            })
    }

    /// Reads an object. It needs only a color, a hash or a status, and unknown members are ignored.
    package init(fields: FieldValue, among table: [RecordField] = RecordField.all) throws(FieldValue.Invalid)
    {
        guard case .object = fields else { throw FieldValue.Invalid() }
        self.init(path: ImagePath(bytes: []), color: nil)
        status = .ok
        for field in table {
            let value = fields[field.name]
            if case .null = value { continue }
            do {
                try field.read(&self, value)
            } catch {
                var invalid = error as? FieldValue.Invalid ?? FieldValue.Invalid()
                invalid.field = field.name
                throw invalid
            }
        }
        for member in fields.members where !RecordField.names.contains(member.name) {
            guard let path = RecordField.authoredPath(calledBy: member.name),
                self[keyPath: path]?.isEmpty != false
            else { continue }
            self[keyPath: path] = member.value.typedText ?? self[keyPath: path]
        }
        if color == nil, status == .ok || status == .partial {
            color = (thumbHash?.color ?? blurHash?.averageColor)?.rounded
        }
        guard color != nil || status == .empty || status == .error else {
            var invalid = FieldValue.Invalid("the record has no color")
            invalid.field = "hex"
            throw invalid
        }
    }
}
