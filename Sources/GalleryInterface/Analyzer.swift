internal import CGalleryInterface
import GalleryCodecs
import GalleryColor
import GalleryImaging
import GalleryOptions
import GallerySystem

private final class Analyzer {
    private let analyzer: GalleryAnalyzer
    private let tone: BackgroundTone?
    private let forkCount: UInt32 = gb_fork_count()

    /// An SQLite connection must be neither used nor closed in the child of a fork.
    private var isInherited: Bool { forkCount != gb_fork_count() }

    init(options list: TextList?) throws {
        let others: [any AnyOption] = [
            RecordOptions.include, RecordOptions.tone, RecordOptions.metadata, MeasuringOptions.maxPixels,
            MeasuringOptions.cache, MeasuringOptions.formats,
        ]
        let invocation = try Invocation(
            list, options: MeasuringOptions.affectingColor + ThumbnailingOptions.all + others)
        var analyzer = invocation.analyzer(including: invocation.extras)
        try invocation.addRecordOptions(to: &analyzer)
        analyzer.cache = try invocation[MeasuringOptions.cache].map(ResultCache.init(path:))
        self.analyzer = analyzer
        tone = invocation[RecordOptions.tone]
    }

    deinit {
        if isInherited, let cache = analyzer.cache { _ = Unmanaged.passRetained(cache) }
    }

    func record(for input: ImageInput, cancellation: Cancellation?) -> ImageRecord {
        var analyzer = analyzer
        if isInherited { analyzer.cache = nil }
        var record = analyzer.analysis(of: input, cancellation: cancellation).record
        record.tone = tone
        return record
    }
}

/// `gallerybg_analyzer_new`
@_cdecl("gallerybg_analyzer_new")
public func newAnalyzer(options: TextList?, result: HandleResult?) -> UInt32 {
    call(making: result) { try Analyzer(options: options) }
}

/// `gallerybg_analyzer_free`
@_cdecl("gallerybg_analyzer_free")
public func freeAnalyzer(_ handle: UnsafeRawPointer?) { release(handle) }

/// `gallerybg_analyze_path`
@_cdecl("gallerybg_analyze_path")
public func analyze(
    with handle: UnsafeRawPointer?, path: UnsafePointer<CChar>?, token: UnsafeRawPointer?,
    result: HandleResult?
) -> UInt32 {
    analyze(with: handle, token: token, result: result) {
        .file(ImagePath(terminated: try required(path, "the path")))
    }
}

/// `gallerybg_analyze_bytes`
@_cdecl("gallerybg_analyze_bytes")
public func analyze(
    with handle: UnsafeRawPointer?, bytes: UnsafeRawPointer?, size: Int, token: UnsafeRawPointer?,
    result: HandleResult?
) -> UInt32 {
    analyze(with: handle, token: token, result: result) {
        guard size >= 0 else { throw UsageError("the size is larger than any memory") }
        let start = try required(bytes, "the image")
        return .memory(.init(borrowing: UnsafeRawBufferPointer(start: start, count: size)))
    }
}

/// `gallerybg_analyze_descriptor`
@_cdecl("gallerybg_analyze_descriptor")
public func analyze(
    with handle: UnsafeRawPointer?, descriptor: Int32, token: UnsafeRawPointer?, result: HandleResult?
) -> UInt32 {
    analyze(with: handle, token: token, result: result) { .descriptor(descriptor) }
}

/// `gallerybg_analyze_pixels`
@_cdecl("gallerybg_analyze_pixels")
public func analyze(
    with handle: UnsafeRawPointer?, pixels: UnsafeRawPointer?, token: UnsafeRawPointer?, result: HandleResult?
) -> UInt32 {
    analyze(with: handle, token: token, result: result) {
        let given = try required(pixels, "the image").load(as: gallerybg_pixels.self)
        let profile = UnsafeRawBufferPointer(
            start: given.profile, count: given.profile == nil ? 0 : max(given.profile_size, 0))
        guard
            let pixels = BarePixels(
                size: SIMD2(given.width, given.height), stride: given.stride, channels: Int(given.channels),
                bits: Int(given.bits),
                isCMYK: given.is_cmyk != 0,
                orientation: Orientation(rawValue: Int(given.orientation)) ?? .upright,
                profile: Array(profile))
        else { throw UsageError("the pixels have no valid size, stride, channels or bits") }
        let bytes = UnsafeRawBufferPointer(
            start: try required(given.samples, "the samples"), count: pixels.byteCount)
        return .pixels(.init(borrowing: bytes), pixels)
    }
}

private func analyze(
    with handle: UnsafeRawPointer?, token: UnsafeRawPointer?, result: HandleResult?,
    input: () throws -> ImageInput
) -> UInt32 {
    call {
        let result = try required(result, "the result")
        result.pointee = nil
        let analyzer = try object(Analyzer.self, at: handle, "the analyzer")
        let cancellation = try? object(Cancellation.self, at: token, "the token")
        let record = analyzer.record(for: try input(), cancellation: cancellation)
        if record.error?.code != .canceled {
            result.pointee = Unmanaged.passRetained(Record(record)).toOpaque()
        }
        if let error = record.error { throw error }
    }
}
