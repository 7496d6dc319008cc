import GalleryColor

/// What to measure, and how exactly: everything besides the file that determines a record.
package struct Measuring: Sendable {
    /// Raise this whenever a change alters some image's record, so that caches measure it again.
    static let formulaVersion: Int = 8

    package var options = MeasureOptions()
    package var isExact: Bool = false
    /// Whether a file's embedded preview may be measured in place of its picture.
    package var usesEmbeddedPreview: Bool = false

    package init() {}

    /// An embedded preview meets its accuracy promise only for the plain mean of the whole picture.
    var allowsEmbeddedPreview: Bool {
        let isPlain = options.method == .mean && options.region == .whole && options.ignored.isEmpty
        return usesEmbeddedPreview && isPlain && !isExact
    }

    /// Part of the cache's format. Options at their defaults are left out, so that adding an option does not
    /// orphan stored entries. So are the extra fields, since one entry gathers all that were ever asked for.
    package var cacheKey: String {
        var words = ["formula=\(Self.formulaVersion)", options.method.rawValue]
        if isExact { words.append("exact") }
        if usesEmbeddedPreview { words.append("thumbnails") }
        if options.region != .whole { words.append("region=\(options.region)") }
        words += options.ignored.map { "ignore=\($0.color.hex):\($0.tolerance)" }.sorted()
        if let backdrop = options.backdrop { words.append("backdrop=\(backdrop.hex)") }
        if options.paletteSize > 0 { words.append("palette=\(options.paletteSize)") }
        return words.joined(separator: " ")
    }
}
