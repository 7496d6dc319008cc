import GalleryImaging

/// Requires a BMP that is read to deliver each of its pixels once.
func fuzzBMP(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    let source = ByteSource(borrowing: UnsafeRawBufferPointer(start: start, count: count))
    guard let decoder = try? BMPDecoder(source: source, limits: ImageLimits(pixels: 1 << 12)) else {
        return 0
    }
    var delivered = 0
    let pipeline = PixelPipeline(header: decoder.header) { run, _ in delivered += run.count
    }
    if (try? decoder.decode(into: pipeline)) != nil {
        precondition(delivered == decoder.header.area.pixelCount)
    }
    return 0
}
