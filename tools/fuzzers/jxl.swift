import GalleryImaging

/// Runs the JPEG XL shim, and libjxl behind it.
func fuzzJXL(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    let bytes = Array(UnsafeBufferPointer(start: start, count: count))
    guard bytes.has("\u{ff}\n") || bytes.has("JXL ", at: 4) else { return 0 }
    _ = try? GalleryAnalyzer(maxPixels: 1 << 14).analyze(bytes: bytes)
    return 0
}
