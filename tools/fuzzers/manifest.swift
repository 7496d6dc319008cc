import GalleryRecords

/// Runs the readers of saved records, in JSON and in CSV.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    let records = try? ManifestReader.records(in: Array(UnsafeBufferPointer(start: start, count: count)))
    for record in records ?? [] { _ = record.fields.json }
    return 0
}
