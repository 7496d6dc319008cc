/// Borrowed 8-bit sRGB pixels from one row: gray, RGB, or RGBA with straight alpha.
///
/// Invariant: `count * channels` bytes at `start` are readable for as long as the run is in use.
package struct PixelRun {
    package let start: UnsafePointer<UInt8>
    package let count: Int
    /// 1, 3 or 4.
    package let channels: Int

    package init(start: UnsafePointer<UInt8>, count: Int, channels: Int) {
        self.start = start
        self.count = count
        self.channels = channels
    }

    /// The pixels in `range`, which must lie within the run.
    package subscript(range: Range<Int>) -> PixelRun {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return PixelRun(start: start + range.lowerBound * channels, count: range.count, channels: channels)
    }

    /// The pixel at `index`, which must lie within the run.
    @inline(__always)
    func pixel(_ index: Int) -> (red: UInt8, green: UInt8, blue: UInt8, alpha: UInt8) {
        let pixel = start + index &* channels
        guard channels > 1 else { return (pixel[0], pixel[0], pixel[0], 255) }
        return (pixel[0], pixel[1], pixel[2], channels == 4 ? pixel[3] : 255)
    }

    /// Calls `body` with each pixel's red, green, blue and alpha.
    @inline(__always)
    package func forEachPixel(_ body: (Int, Int, Int, Int) -> Void) {
        var pixel = start
        let end = start + count * channels
        let (green, blue) = channels == 1 ? (0, 0) : (1, 2)
        while pixel < end {
            body(Int(pixel[0]), Int(pixel[green]), Int(pixel[blue]), channels == 4 ? Int(pixel[3]) : 255)
            pixel += channels
        }
    }
}
