/// An app's own 8-bit sRGB pixels, borrowed for measuring. The memory must outlive the buffer.
///
/// ```swift
/// let red: [UInt8] = [255, 0, 0]
/// let color = try red.withUnsafeBytes {
///     try PixelBuffer(bytes: $0, width: 1, height: 1, layout: .rgb).measure().color
/// }
/// ```
public struct PixelBuffer {
    /// The order of a pixel's bytes in memory.
    public enum Layout: Sendable, CaseIterable {
        /// One byte of gray.
        case gray
        /// Red, green, blue.
        case rgb
        /// Red, green, blue, alpha.
        case rgba
        /// Blue, green, red, alpha, as in most Core Video and Metal buffers.
        case bgra

        var bytesPerPixel: Int { self == .gray ? 1 : (self == .rgb ? 3 : 4) }
    }

    /// What the fourth byte of a pixel means.
    public enum Alpha: Sendable, CaseIterable {
        /// It is the opacity, and the colors are independent of it.
        case straight
        /// It is the opacity, and the colors have been multiplied by it.
        case premultiplied
        /// It is padding, and every pixel is opaque.
        case ignored
    }

    /// A size that does not fit the memory given.
    public struct GeometryError: Error, Hashable, CustomStringConvertible {
        /// What was asked for and what was there.
        public let description: String
    }

    private let bytes: UnsafeRawBufferPointer
    private let width: Int
    private let height: Int
    private let bytesPerRow: Int
    private let layout: Layout
    private let alpha: Alpha

    /// Describes rows that start `bytesPerRow` apart, top row first. If that is nil, rows have no padding.
    ///
    /// Throws if a size is negative or the rows do not fit in `bytes`. The last row needs no padding.
    public init(
        bytes: UnsafeRawBufferPointer, width: Int, height: Int, bytesPerRow: Int? = nil, layout: Layout,
        alpha: Alpha = .straight
    ) throws(GeometryError) {
        let row = width.multipliedReportingOverflow(by: layout.bytesPerPixel)
        let stride = bytesPerRow ?? row.partialValue
        guard width >= 0, height >= 0, !row.overflow, stride >= row.partialValue,
            width == 0 || height == 0
                || (row.partialValue <= bytes.count
                    && height - 1 <= (bytes.count - row.partialValue) / stride)
        else {
            throw GeometryError(
                description: "\(width)×\(height) \(layout) pixels in rows of \(stride) bytes "
                    + "do not fit in \(bytes.count) bytes")
        }
        self.bytes = bytes
        self.width = width
        self.height = height
        self.bytesPerRow = stride
        self.layout = layout
        self.alpha = alpha
    }

    /// Measures every pixel. The accent is the same as for a PNG file with these pixels.
    public func measure(_ options: MeasureOptions = MeasureOptions()) -> ColorMeasurement {
        measure(options, orientation: .upright)
    }

    func measure(_ options: MeasureOptions, orientation: Orientation) -> ColorMeasurement {
        guard width > 0, height > 0 else { return ColorMeasurement(color: nil, coverage: 0) }
        var selection = PixelSelection(
            width: width, height: height, orientation: orientation, options: options)
        var tally = ColorTally(method: options.method)
        var histogram = options.clusterCount > 0 ? ColorHistogram() : nil
        var sketcher =
            options.needsSketch ? Sketcher(width: width, height: height, orientation: orientation) : nil
        forEachRow { row, placement in
            sketcher?.add(row, at: placement)
            selection.select(row, at: placement) { selected in
                tally.add(selected)
                histogram?.add(selected)
            }
        }
        var measurement = tally.measurement
        if let cells = histogram?.cells {
            measurement.add(
                clusters: Clustering.palette(of: cells, count: options.clusterCount), options: options)
        }
        let colors = options.needsReducedPicture ? sampledColors(in: selection) : []
        measurement.extras = ExtraValues(
            options: options, sketch: sketcher?.finish(backdrop: options.backdrop), colors: colors)
        return measurement
    }

    private func sampledColors(in selection: PixelSelection) -> [ColorHistogram.Cell] {
        var sample = PixelSample(of: selection)
        repeat { forEachRow { sample.add($0, at: $1) } } while !sample.finishPass()
        return sample.cells
    }

    private func forEachRow(_ body: (PixelRun, RunPlacement) -> Void) {
        guard let base = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return }
        let isReady = layout.bytesPerPixel < 4 || (layout == .rgba && alpha == .straight)
        let scratch = UnsafeMutablePointer<UInt8>.allocate(capacity: isReady ? 1 : width * 4)
        defer { scratch.deallocate() }
        for y in 0..<height {
            let row = PixelRun(start: base + y * bytesPerRow, count: width, channels: layout.bytesPerPixel)
            body(isReady ? row : straighten(row, into: scratch), RunPlacement(y: y))
        }
    }

    private func straighten(_ row: PixelRun, into scratch: UnsafeMutablePointer<UInt8>) -> PixelRun {
        var output = scratch
        row.forEachPixel { first, green, third, opacity in
            func straight(_ level: Int) -> UInt8 {
                guard alpha == .premultiplied, opacity > 0, opacity < 255 else { return UInt8(level) }
                return UInt8(clamping: (level * 255 + opacity / 2) / opacity)
            }
            output[0] = straight(layout == .bgra ? third : first)
            output[1] = straight(green)
            output[2] = straight(layout == .bgra ? first : third)
            output[3] = alpha == .ignored ? 255 : UInt8(opacity)
            output += 4
        }
        return PixelRun(start: scratch, count: width, channels: 4)
    }
}
