import GalleryCodecs
import GalleryColor

extension ImageAnalyzer {
    /// Raise this whenever a change gives some image another record, so that caches measure it again.
    static let formulaVersion: Int = 2

    /// Everything besides the file that decides a record. This text is part of the cache's format: an option
    /// at its default is left out, so that adding an option does not orphan what is stored. The extra fields are
    /// left out too, since one entry gathers all that were ever asked for.
    package var optionsKey: String {
        var words = ["formula=\(Self.formulaVersion)", options.method.rawValue]
        if isExact { words.append("exact") }
        if usesThumbnails { words.append("thumbnails") }
        if options.region != .whole { words.append("region=\(options.region)") }
        words += options.ignored.map { "ignore=\($0.color.hex):\($0.tolerance)" }.sorted()
        if let backdrop = options.backdrop { words.append("backdrop=\(backdrop.hex)") }
        if options.paletteSize > 0 { words.append("palette=\(options.paletteSize)") }
        return words.joined(separator: " ")
    }

    /// The cached record of a file, or else the one that `measure` gives, which is stored if it is worth keeping.
    func lookUp(
        _ source: ByteSource, path: ImagePath, orElse measure: () throws(ImageError) -> MeasuringJob.Outcome
    )
        throws(ImageError) -> ImageRecord
    {
        guard let cache, let status = source.fileStatus else { return try measure().record }
        let key = ResultCache.Key(path: path, status: status, options: optionsKey)
        let known = cache.entry(for: key)
        let wanted = Set(options.extraDefinitions.map(\.extra))
        if var record = known?.record, known?.extras.isSuperset(of: wanted) == true,
            Double(record.width ?? 0) * Double(record.height ?? 0) <= Double(maxPixels)
        {
            record.extras.values = record.extras.values.filter { wanted.contains($0.key) }
            return record
        }
        let outcome = try source.checked { _ throws(ImageError) in try measure() }.get()
        if !outcome.lacksLibrary, source.fileStatus == status, status.size == source.size {
            var entry = ResultCache.Entry(record: outcome.record, extras: wanted.union(known?.extras ?? []))
            entry.record.extras.values.merge(known?.record.extras.values ?? [:]) { fresh, _ in fresh }
            cache.store(entry, for: key)
        }
        return outcome.record
    }
}
