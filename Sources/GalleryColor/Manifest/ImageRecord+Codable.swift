extension ImageRecord: Codable {
    /// Decodes a record. It needs only `hex`, `rgb` or `status`, and unknown fields are passed over.
    ///
    /// `rgb` is the more precise color, but where `hex` disagrees with it, someone has edited `hex`, and
    /// that wins.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: FieldKey.self)
        let members = try RecordField.all.compactMap { field in
            try container.decodeIfPresent(FieldValue.self, forKey: FieldKey(field.name)).map {
                FieldValue.Member(field.name, $0)
            }
        }
        do {
            try self.init(fields: .object(members))
        } catch {
            let context = DecodingError.Context(
                codingPath: decoder.codingPath + [FieldKey(error.field)],
                debugDescription: error.reason ?? "the value has the wrong type")
            throw error.reason == nil
                ? DecodingError.typeMismatch(Self.self, context) : .dataCorrupted(context)
        }
    }

    /// Encodes the record with the fields of a manifest.
    public func encode(to encoder: any Encoder) throws { try fields.encode(to: encoder) }
}

extension FieldValue: Codable {
    package init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if container.decodeNil() {
            self = .null
        } else if let text = try? container.decode(String.self) {
            self = .text(text)
        } else if let number = try? container.decode(Double.self) {
            self = .number(number)
        } else if let values = try? container.decode([FieldValue].self) {
            self = .list(values)
        } else if let members = try? container.decode([String: FieldValue].self) {
            self = .object(members.sorted { $0.key < $1.key }.map(Member.init))
        } else {
            self = .flag(try container.decode(Bool.self))
        }
    }

    package func encode(to encoder: any Encoder) throws {
        if case .object(let members) = self {
            var container = encoder.container(keyedBy: FieldKey.self)
            for member in members { try container.encode(member.value, forKey: FieldKey(member.name)) }
            return
        }
        var container = encoder.singleValueContainer()
        switch self {
        case .null, .object: try container.encodeNil()
        case .flag(let flag): try container.encode(flag)
        case .text(let text): try container.encode(text)
        case .list(let values): try container.encode(values)
        case .number(let number):
            if let whole = Int(exactly: number) {
                try container.encode(whole)
            } else {
                try container.encode(number)
            }
        }
    }
}

private struct FieldKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(_ name: String) { stringValue = name }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}
