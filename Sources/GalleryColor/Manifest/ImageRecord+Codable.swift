extension ImageRecord: Codable {
    /// Decodes a record. It needs only `hex`, `rgb`, a hash or `status`, and unknown fields are ignored.
    ///
    /// `rgb` is the more precise color, but where `hex` disagrees with it, someone has edited `hex`, and
    /// that wins.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: FieldKey.self)
        let keys = container.allKeys.filter {
            RecordField.names.contains($0.stringValue)
                || RecordField.authoredPath(calledBy: $0.stringValue) != nil
        }
        let fields = try FieldValue(members: keys, of: container)
        do {
            try self.init(fields: fields)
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
        } else if let object = try? decoder.container(keyedBy: FieldKey.self) {
            try self.init(members: object.allKeys, of: object)
        } else {
            self = .flag(try container.decode(Bool.self))
        }
    }

    /// An object of those `keys` that the container has, sorted by name since a container has no order.
    package init(members keys: [FieldKey], of container: KeyedDecodingContainer<FieldKey>) throws {
        let members = try keys.filter(container.contains).map { key in
            // Try `rgb` as numbers first. Each wrong guess at a type throws, which would take most of a
            // record's decoding time.
            let levels = key.stringValue == "rgb" ? try? container.decode([Double].self, forKey: key) : nil
            let value =
                try levels.map { .list($0.map(FieldValue.number)) }
                ?? container.decode(FieldValue.self, forKey: key)
            return Member(key.stringValue, value)
        }
        self = .object(members.sorted { $0.name < $1.name })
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

/// The name of any member of an object.
package struct FieldKey: CodingKey, ExpressibleByStringLiteral {
    package let stringValue: String
    package var intValue: Int? { nil }

    package init(_ name: String) { stringValue = name }
    package init(stringValue: String) { self.stringValue = stringValue }
    package init(stringLiteral name: String) { stringValue = name }
    package init?(intValue: Int) { nil }
}
