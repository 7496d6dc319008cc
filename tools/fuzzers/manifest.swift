import GalleryRecords

/// Runs the readers of saved records, in JSON and in CSV.
func fuzzManifest(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    let saved = try? ManifestReader.records(in: Array(UnsafeBufferPointer(start: start, count: count)))
    for record in saved?.records ?? [] { _ = record.fields.json }
    return 0
}
