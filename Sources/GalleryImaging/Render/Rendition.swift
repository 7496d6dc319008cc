internal import CGalleryShims
import GalleryColor

/// A picture as any browser can show it: upright, in sRGB, with no metadata, as JPEG or else as PNG if it
/// has transparency.
public struct Rendition: Hashable, Sendable {
    private static let jpegQuality: Int32 = 86

    /// The width in pixels.
    public let width: Int
    /// The height in pixels.
    public let height: Int
    /// `image/jpeg` or `image/png`.
    public let mediaType: String
    /// The encoded file.
    public let bytes: [UInt8]

    /// Encodes packed rows of straight RGBA.
    package init(pixels: [SIMD4<UInt8>], width: Int, height: Int, isLossless: Bool) throws(ImageError) {
        precondition(pixels.count == width * height)
        var size = 0
        let encoded = pixels.withUnsafeBytes { pixels in
            let start = pixels.baseAddress?.assumingMemoryBound(to: UInt8.self)
            return isLossless
                ? gb_encode_png(start, Int32(width), Int32(height), &size)
                : gb_encode_jpeg(start, Int32(width), Int32(height), Self.jpegQuality, &size)
        }
        guard let encoded else {
            throw ImageError(.outOfResources, "there is not enough memory to encode it")
        }
        defer { gb_encoded_free(encoded) }
        self.width = width
        self.height = height
        mediaType = isLossless ? "image/png" : "image/jpeg"
        bytes = Array(UnsafeBufferPointer(start: encoded, count: size))
    }
}

extension ImageAnalyzer {
    /// A file's picture, shrunk if need be so that neither side is longer than `longestSide`, which is clamped
    /// to 1...8192. The part that a cut file lacks is transparent.
    public func rendition(of file: ImagePath, longestSide: Int = 2048) throws(ImageError) -> Rendition {
        try rendition(of: .file(file), longestSide: longestSide)
    }

    package func rendition(of input: ImageInput, longestSide: Int = 2048, cancellation: Cancellation? = nil)
        throws(ImageError) -> Rendition
    {
        do {
            return try input.withSource(cancellation: cancellation) { source throws(ImageError) in
                try Self.render(
                    ImageFormat.open(source, limits: ImageLimits(pixels: maxPixels)).decoder,
                    longestSide: min(max(longestSide, 1), 8192), cancellation: cancellation)
            }
        } catch {
            throw ImageError(error.code, error.message, path: input.path)
        }
    }

    private static func render(_ decoder: any ImageDecoder, longestSide: Int, cancellation: Cancellation?)
        throws(ImageError) -> Rendition
    {
        let header = decoder.header
        let reduction = max(Double(max(header.width, header.height)) / Double(longestSide), 1)
        func reduced(_ side: Int) -> Int { max(Int((Double(side) / reduction).rounded()), 1) }
        // The decoder's own shrinking is crude, so it leaves the filter room to do the last of the work.
        let shrink = [8, 4, 2].first { header.canShrink && Double($0) * 1.4 <= reduction } ?? 1
        var resampler = Resampler(
            from: (header.width.dividedRoundingUp(by: shrink), header.height.dividedRoundingUp(by: shrink)),
            to: (reduced(header.width), reduced(header.height)))
        let pipeline = RowPipeline(
            header: header, cancellation: cancellation, sinkBytes: resampler.workingBytes
        ) {
            resampler.add($0, at: $1)
        }
        defer { withExtendedLifetime(pipeline) {} }
        _ = try decoder.decode(into: pipeline, shrink: shrink)
        if let problem = pipeline.libraryProblem, problem.code == .outOfResources { throw problem }
        let pixels = resampler.takePixels(orientation: header.orientation)
        let size = header.orientation.size(width: resampler.width, height: resampler.height)
        return try Rendition(
            pixels: pixels, width: size.width, height: size.height, isLossless: pixels.contains { $0.w < 255 }
        )
    }
}
