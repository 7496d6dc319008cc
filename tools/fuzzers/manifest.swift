import GalleryManifests

/// Runs the readers of saved records, in JSON and in CSV.
func fuzzManifest(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    let saved = try? SavedRecords(
        text: String(decoding: UnsafeBufferPointer(start: start, count: count), as: UTF8.self))
    for record in saved?.records ?? [] { _ = record.fields.json }
    return 0
}
