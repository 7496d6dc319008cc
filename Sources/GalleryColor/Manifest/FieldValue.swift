/// The value of a record's field, as one of JSON's types.
package enum FieldValue: Hashable, Sendable {
    package struct Member: Hashable, Sendable {
        package let name: String
        package let value: FieldValue

        package init(_ name: String, _ value: FieldValue) {
            self.name = name
            self.value = value
        }
    }

    /// The error for a value that a field cannot have.
    package struct Invalid: Error {
        /// The field, once it is known.
        package var field: String = ""
        /// Why the value is invalid, or nil if it has the wrong type.
        package var reason: String?

        package init(_ reason: String? = nil) { self.reason = reason }

        /// The field and the cause. `place` says where the record is, such as `images[3]`.
        package func explanation(in place: String) -> String {
            let name = [place, field].filter { !$0.isEmpty }.joined(separator: ".")
            return "'\(name)'" + (reason.map { ": " + $0 } ?? " has the wrong type")
        }
    }

    case null
    case flag(Bool)
    case number(Double)
    case text(String)
    case list([FieldValue])
    /// The members keep their order, which Foundation's encoder does not promise.
    case object([Member])

    /// An object without the members that are nil.
    package init(object members: KeyValuePairs<String, FieldValue?>) {
        self = .object(members.compactMap { name, value in value.map { Member(name, $0) } })
    }

    package init(_ count: Int) { self = .number(Double(count)) }
    package init(_ color: SRGBColor) { self = .text(color.hex) }
    package init(levels: SIMD3<Double>) {
        self = .list([.number(levels.x), .number(levels.y), .number(levels.z)])
    }

    /// An object's members. Empty for any other value.
    package var members: [Member] { if case .object(let members) = self { members } else { [] } }

    /// An object's member, or null.
    package subscript(name: String) -> FieldValue { members.first { $0.name == name }?.value ?? .null }

    package func asText() throws(Invalid) -> String {
        guard case .text(let text) = self else { throw Invalid() }
        return text
    }

    /// Any scalar as text, since someone who edits a manifest may leave the quotes off a title such as 1987.
    package var typedText: String? {
        switch self {
        case .text(let text): text
        case .number(let number): number.compactText
        case .flag(let flag): String(flag)
        case .null, .list, .object: nil
        }
    }

    package func asNumber() throws(Invalid) -> Double {
        guard case .number(let number) = self else { throw Invalid() }
        return number
    }

    package func asCount() throws(Invalid) -> Int {
        guard let count = Int(exactly: try asNumber()) else { throw Invalid("expected a whole number") }
        return count
    }

    package func asList() throws(Invalid) -> [FieldValue] {
        guard case .list(let values) = self else { throw Invalid() }
        return values
    }

    package func asColor() throws(Invalid) -> SRGBColor {
        let text = try asText()
        guard let color = SRGBColor(hex: text.trimmed) else { throw Invalid("'\(text)' is not a hex color") }
        return color
    }
}
