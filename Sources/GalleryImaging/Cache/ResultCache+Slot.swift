import GalleryCodecs
import GalleryColor
import GallerySystem

extension ResultCache {
    /// The place of one file's record for one request.
    struct Slot {
        fileprivate let cache: ResultCache
        fileprivate let key: Key
        fileprivate let source: ByteSource
        fileprivate let status: FileStatus
        fileprivate let known: Entry?
        fileprivate let wanted: Set<Extra>
        fileprivate let request: Request

        /// The record that is kept, if it has all that is wanted.
        var record: ImageRecord? {
            guard var record = known?.record, known?.extras.isSuperset(of: wanted) == true,
                Double(record.width ?? 0) * Double(record.height ?? 0) <= Double(request.maxPixels),
                ImageFormat.all.contains(where: { $0.id == record.format && $0.isAmong(request.formats) })
            else { return nil }
            record.extras.values = record.extras.values.filter { wanted.contains($0.key) }
            return record
        }

        /// Keeps a record along with the extra fields of the last one, unless the file has changed meanwhile.
        func store(_ record: ImageRecord) {
            guard source.fileStatus == status, status.size == source.size else { return }
            var entry = Entry(record: record, extras: wanted.union(known?.extras ?? []))
            entry.record.extras.values.merge(known?.record.extras.values ?? [:]) { fresh, _ in fresh }
            cache.store(entry, for: key)
        }
    }

    /// Nil for bytes in memory.
    func slot(for request: Request, source: ByteSource, path: ImagePath) -> Slot? {
        guard let status = source.fileStatus else { return nil }
        let key = Key(path: path, options: request.cacheKey, size: status.size, stamp: status.stamp)
        let known = entry(for: key)
        if known == nil { status.waitUntilChangesShow() }
        return Slot(
            cache: self, key: key, source: source, status: status, known: known,
            wanted: request.options.include, request: request)
    }
}
