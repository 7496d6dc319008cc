import GalleryImaging

/// Runs every container reader and codec shim, to measure a picture and to render it.
func fuzzFormats(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    let bytes = Array(UnsafeBufferPointer(start: start, count: count))
    let options = MeasureOptions(
        region: count % 2 == 0 ? .edges : .whole, include: count % 8 < 2 ? Extra.all : [])
    var analyzer = GalleryAnalyzer(options: options, maxPixels: 1 << 16)
    analyzer.acceptedFormats = Set(ImageFormat.all.map(\.id))
    analyzer.includesMetadata = true
    analyzer.thumbnails =
        count % 4 == 3
        ? nil : ThumbnailOptions(sizes: [16, .box(width: 5, height: 3)], formats: [.jpeg, .png])
    _ = try? analyzer.analyze(bytes: bytes)
    return 0
}
