import GalleryCodecs
import GalleryColor

extension ImageAnalyzer {
    /// Raise this whenever a change gives some image another record, so that caches measure it again.
    private static let formulaVersion: Int = 2

    /// Everything besides the file that decides a record. This text is part of the cache's format: an option
    /// at its default is left out, so that adding an option does not orphan what is stored.
    var optionsKey: String {
        var words = ["formula=\(Self.formulaVersion)", options.method.rawValue]
        if isExact { words.append("exact") }
        if options.region != .whole { words.append("region=\(options.region)") }
        words += options.ignored.map { "ignore=\($0.color.hex):\($0.tolerance)" }.sorted()
        if let backdrop = options.backdrop { words.append("backdrop=\(backdrop.hex)") }
        if options.paletteSize > 0 { words.append("palette=\(options.paletteSize)") }
        return words.joined(separator: " ")
    }

    /// The cached record of a file, or else a fresh one, which is stored if it is worth keeping.
    func lookUpOrMeasure(_ source: ByteSource, path: ImagePath) throws(ImageError) -> ImageRecord {
        guard let cache, let status = source.fileStatus else {
            return try measure(source, path: path).record
        }
        let key = ResultCache.Key(path: path, status: status, options: optionsKey)
        if let record = cache.entry(for: key)?.record,
            Double(record.width ?? 0) * Double(record.height ?? 0) <= Double(maxPixels)
        {
            return record
        }
        let (record, lacksLibrary) = try source.checked { source throws(ImageError) in
            try measure(source, path: path)
        }.get()
        if !lacksLibrary, source.fileStatus == status, status.size == source.size {
            cache.store(ResultCache.Entry(record: record), for: key)
        }
        return record
    }
}
