internal import CGalleryShims
import GalleryImaging

/// Runs the readers of HEIF's boxes and of HEVC's and AV1's headers, without the decoders behind them.
func fuzzHEIF(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    let source = ByteSource(borrowing: UnsafeRawBufferPointer(start: start, count: count))
    guard let container = try? HEIFContainer(source: source, title: "HEIC") else { return 0 }
    for id in container.items.keys.sorted().prefix(8) {
        if let picture = try? TiledPicture(
            item: id, in: container, codec: HEVCCodec(), limits: ImageLimits(pixels: 1 << 20))
        {
            precondition(
                picture.header.area.clamped(
                    to: PixelArea(x: 0..<picture.layout.gridSize.width, y: 0..<picture.layout.gridSize.height)
                ) == picture.header.area)
        }
        _ = try? HEIFPicture(item: id, in: container, codec: "av01", title: "AVIF")
        _ = (try? HEVCItem(id, in: container))?.quantizer
        if let data = try? container.data(of: id) { _ = gb_av1_exceeds(data, data.count, 64, 64) }
    }
    return 0
}
