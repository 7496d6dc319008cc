import GalleryColor

/// A value that can be written as JSON on one line.
protocol JSONValue {
    var json: String { get }
}

/// An object with its fields in the order given, which Foundation's encoder does not promise.
struct JSONObject: JSONValue {
    let json: String

    /// Fields that are nil are left out.
    init(_ fields: KeyValuePairs<String, (any JSONValue)?>) {
        var text = "{"
        for case (let key, let value?) in fields {
            text += text.utf8.count > 1 ? ", \"" : "\""
            text += key
            text += "\": "
            text += value.json
        }
        json = text + "}"
    }
}

extension String: JSONValue {
    var json: String {
        if utf8.allSatisfy({ (0x20..<0x7f).contains($0) && $0 != 0x22 && $0 != 0x5c }) {
            return "\"" + self + "\""
        }
        let body = escaped { scalar in
            if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
            return scalar.isControl
                ? "\\u" + Hex.text([UInt8(scalar.value >> 8), UInt8(scalar.value & 255)]) : nil
        }
        return "\"" + body + "\""
    }
}

extension Int: JSONValue {
    var json: String { String(self) }
}

extension Double: JSONValue {
    var json: String { isFinite ? compactText : "null" }
}

extension SIMD3<Double>: JSONValue {
    var json: String { [x, y, z].json }
}

extension Array: JSONValue where Element: JSONValue {
    var json: String { "[" + map(\.json).joined(separator: ", ") + "]" }
}

extension PaletteColor: JSONValue {
    var json: String { JSONObject(["hex": color.hex, "share": share]).json }
}

extension ImageRecord: JSONValue {
    var json: String {
        let failure = error.map { JSONObject(["code": $0.code.rawValue, "message": $0.message]) }
        return JSONObject([
            "path": path.description, "pathHex": path.hexUnlessText, "status": status.rawValue,
            "format": format,
            "width": width, "height": height, "hex": color?.hex, "rgb": color?.roundedLevels,
            "coverage": coverage,
            "text": color?.text.hex, "palette": palette.isEmpty ? nil : palette,
            "warnings": error == nil ? warnings : nil, "error": failure,
        ]).json
    }
}
