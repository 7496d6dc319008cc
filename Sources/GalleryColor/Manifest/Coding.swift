/// The error for a value that has the right type but is invalid.
private struct Nonsense: Error, CustomStringConvertible {
    let description: String
}

extension Decoder {
    /// Decodes a single value, and reports an error from `make` as `DecodingError.dataCorrupted`.
    fileprivate func single<Raw: Decodable, Value>(_ make: (Raw) throws -> Value) throws -> Value {
        let container = try singleValueContainer()
        let raw = try container.decode(Raw.self)
        do {
            return try make(raw)
        } catch {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "\(error)")
        }
    }
}

extension ThumbHash: Codable {
    /// Decodes base64 text.
    public init(from decoder: any Decoder) throws { self = try decoder.single(ThumbHash.init(base64:)) }

    /// Encodes the hash as base64 text.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension BlurHash: Codable {
    /// Decodes the hash's text.
    public init(from decoder: any Decoder) throws { self = try decoder.single(BlurHash.init(_:)) }

    /// Encodes the hash as its text.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension AmbientGrid: Codable {
    /// Decodes nine hex colors.
    public init(from decoder: any Decoder) throws {
        self = try decoder.single { (colors: [SRGBColor]) in
            guard let grid = AmbientGrid(colors: colors) else {
                throw Nonsense(description: "a grid has nine colors")
            }
            return grid
        }
    }

    /// Encodes the grid as nine hex colors.
    public func encode(to encoder: any Encoder) throws { try colors.encode(to: encoder) }
}

extension ImageRegion: Codable {
    /// Decodes the region's text.
    public init(from decoder: any Decoder) throws {
        self = try decoder.single { (text: String) in
            guard let region = ImageRegion(text) else {
                throw Nonsense(description: "'\(text)' is not a region")
            }
            return region
        }
    }

    /// Encodes the region as its ``description``.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension MeasureOptions: Codable {
    private struct Stored: Codable {
        let method: ColorMethod?
        let region: ImageRegion?
        let ignored: [IgnoredColor]?
        let backdrop: SRGBColor?
        let paletteSize: Int?
        let include: [Extra]?
    }

    /// Decodes options. Any that is missing has its default.
    public init(from decoder: any Decoder) throws {
        let stored = try Stored(from: decoder)
        self.init(
            method: stored.method ?? .mean, region: stored.region ?? .whole, ignored: stored.ignored ?? [],
            backdrop: stored.backdrop, paletteSize: stored.paletteSize ?? 0,
            include: Set(stored.include ?? []))
    }

    /// Encodes the options by their names.
    public func encode(to encoder: any Encoder) throws {
        try Stored(
            method: method, region: region, ignored: ignored, backdrop: backdrop, paletteSize: paletteSize,
            include: include.sorted { $0.rawValue < $1.rawValue }
        ).encode(to: encoder)
    }
}

extension ColorMeasurement: Codable {
    /// Colors are components from 0 to 1, since hex would round them.
    private struct Stored: Codable {
        let color: SIMD3<Double>?
        let coverage: Double
        let palette: [SIMD4<Double>]
        let extras: [String: FieldValue]
    }

    /// Decodes a measurement.
    public init(from decoder: any Decoder) throws {
        let stored = try Stored(from: decoder)
        self.init(color: stored.color.map { SRGBColor(components: $0) }, coverage: stored.coverage)
        palette = stored.palette.map {
            PaletteColor(color: SRGBColor(red: $0.x, green: $0.y, blue: $0.z), share: $0.w)
        }
        for extra in Extra.allCases { extras.values[extra] = stored.extras[extra.rawValue] }
    }

    /// Encodes the measurement with nothing rounded.
    public func encode(to encoder: any Encoder) throws {
        try Stored(
            color: color?.components, coverage: coverage,
            palette: palette.map { SIMD4($0.color.components, $0.share) },
            extras: Dictionary(uniqueKeysWithValues: extras.values.map { ($0.rawValue, $1) })
        ).encode(to: encoder)
    }
}
