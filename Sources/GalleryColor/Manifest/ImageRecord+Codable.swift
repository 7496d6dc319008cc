extension ImageRecord: Codable {
    private enum Key: String, CodingKey {
        case path, pathHex, status, format, width, height, hex, rgb, coverage, text, palette, warnings, error
    }

    private struct Failure: Codable {
        let code: ImageError.Code
        let message: String
    }

    /// Decodes a record. It needs only `hex`, `rgb` or `status`, and unknown fields are passed over.
    ///
    /// `rgb` is the more precise color, but where `hex` disagrees with it, someone has edited `hex`, and
    /// that wins.
    public init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: Key.self)
        func invalid(_ key: Key, _ reason: String) -> DecodingError {
            .dataCorruptedError(forKey: key, in: fields, debugDescription: reason)
        }
        let pathBytes = try fields.decodeIfPresent(String.self, forKey: .pathHex).flatMap {
            Hex.bytes($0.utf8)
        }
        let pathText = try fields.decodeIfPresent(String.self, forKey: .path) ?? ""
        let shown = try fields.decodeIfPresent(SRGBColor.self, forKey: .hex)
        let precise = try fields.decodeIfPresent([Double].self, forKey: .rgb).map { levels in
            guard levels.count == 3, levels.allSatisfy((0...255).contains) else {
                throw invalid(.rgb, "expected three levels from 0 to 255")
            }
            return SRGBColor(levels: SIMD3(levels))
        }
        self.init(
            path: pathBytes.map(ImagePath.init(bytes:)) ?? ImagePath(pathText),
            color: shown == nil || shown?.hex == precise?.hex ? precise : shown)
        status = try fields.decodeIfPresent(Status.self, forKey: .status) ?? .ok
        guard color != nil || status == .empty || status == .error else {
            throw invalid(.hex, "the record has no color")
        }
        format = try fields.decodeIfPresent(String.self, forKey: .format)
        width = try fields.decodeIfPresent(Int.self, forKey: .width)
        height = try fields.decodeIfPresent(Int.self, forKey: .height)
        coverage = try fields.decodeIfPresent(Double.self, forKey: .coverage)
        palette = try fields.decodeIfPresent([PaletteColor].self, forKey: .palette) ?? []
        warnings = try fields.decodeIfPresent([String].self, forKey: .warnings) ?? []
        error = try fields.decodeIfPresent(Failure.self, forKey: .error).map {
            ImageError($0.code, $0.message, path: path)
        }
    }

    /// Encodes the record with the fields of a version 1 manifest.
    public func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: Key.self)
        try fields.encode(path.description, forKey: .path)
        try fields.encodeIfPresent(path.hexUnlessText, forKey: .pathHex)
        try fields.encode(status, forKey: .status)
        try fields.encodeIfPresent(format, forKey: .format)
        try fields.encodeIfPresent(width, forKey: .width)
        try fields.encodeIfPresent(height, forKey: .height)
        try fields.encodeIfPresent(color, forKey: .hex)
        try fields.encodeIfPresent((color?.roundedLevels).map { [$0.x, $0.y, $0.z] }, forKey: .rgb)
        try fields.encodeIfPresent(coverage, forKey: .coverage)
        try fields.encodeIfPresent(color?.text, forKey: .text)
        if !palette.isEmpty { try fields.encode(palette, forKey: .palette) }
        if let error {
            try fields.encode(Failure(code: error.code, message: error.message), forKey: .error)
        } else {
            try fields.encode(warnings, forKey: .warnings)
        }
    }
}
