import GalleryCodecs
import GalleryColor
import GallerySystem

extension ResultCache {
    /// The cache entry, present or not, for one file and one set of options.
    struct Slot {
        fileprivate let cache: ResultCache
        fileprivate let key: Key
        fileprivate let file: ImageFile
        fileprivate let status: FileStatus
        fileprivate let known: Entry?
        fileprivate let wanted: Set<Extra>
        /// The cached record, if it has all the wanted fields and its picture is within the limits.
        let record: ImageRecord?

        /// Stores a record, merged with the old entry's extra fields, unless the file has changed meanwhile.
        func store(_ record: ImageRecord) {
            guard file.status == status, status.size == file.source.size else { return }
            var entry = Entry(record: record, extras: wanted.union(known?.extras ?? []))
            entry.record.extras.values.merge(known?.record.extras.values ?? [:]) { fresh, _ in fresh }
            cache.store(entry, for: key)
        }
    }

    /// Looks up a file in the cache. Returns nil for an input that has no path.
    func slot(for file: ImageFile, measuring: Measuring, limits: ImageLimits) -> Slot? {
        guard let status = file.status else { return nil }
        let key = Key(path: file.path, options: measuring.cacheKey, size: status.size, stamp: status.stamp)
        let known = entry(for: key)
        if known == nil { status.waitUntilChangesShow() }
        let wanted = measuring.options.include
        let record = known?.record(with: wanted, within: file.input.applying(limits))
        return Slot(
            cache: self, key: key, file: file, status: status, known: known, wanted: wanted, record: record)
    }
}

extension ResultCache.Entry {
    fileprivate func record(with wanted: Set<Extra>, within limits: ImageLimits) -> ImageRecord? {
        let pixelCount = Double(record.width ?? 0) * Double(record.height ?? 0)
        let format = ImageFormat.all.first { $0.id == record.format }
        guard extras.isSuperset(of: wanted), pixelCount <= Double(limits.pixels),
            format?.isAmong(limits.formats) == true
        else { return nil }
        var trimmed = record
        for extra in extras.subtracting(wanted) { trimmed.extras.values[extra] = nil }
        return trimmed
    }
}
