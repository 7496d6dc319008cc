import GalleryImaging

/// Runs every container reader and codec shim, to measure a picture and to render it.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    let bytes = Array(UnsafeBufferPointer(start: start, count: count))
    let options = MeasureOptions(
        region: count % 2 == 0 ? .edges : .whole, include: count % 8 < 2 ? Extra.all : [])
    let analyzer = ImageAnalyzer(options: options, maxPixels: 1 << 16)
    _ = try? ImageInput.bytes(bytes).withSource(cancellation: nil, PictureMetadata.init)
    guard (try? analyzer.analyze(bytes: bytes)) != nil else { return 0 }
    var plan = RenditionPlan.published
    plan.longestSide = 16
    _ = try? analyzer.recordAndRenditions(of: .bytes(bytes), saved: nil, plan: plan, cancellation: nil)
    return 0
}
