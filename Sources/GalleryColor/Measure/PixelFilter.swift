/// Composites pixels over a backdrop, and makes ignored ones transparent.
struct PixelFilter {
    private let backdrop: SIMD4<Int>?
    private let ignored: [(levels: SIMD4<Int>, tolerance: Int)]
    private var output: [UInt8] = []

    init(options: MeasureOptions) {
        backdrop = options.backdrop.map { SIMD4(truncatingIfNeeded: $0.bytes) }
        ignored = options.ignored.map { (SIMD4(truncatingIfNeeded: $0.color.bytes), $0.tolerance) }
    }

    /// Calls `body` with the filtered pixels.
    mutating func filtering(_ run: PixelRun, _ body: (PixelRun) -> Void) {
        guard !ignored.isEmpty || (backdrop != nil && run.channels == 4) else { return body(run) }
        if output.count < 4 * run.count { output = Array(repeating: 0, count: 4 * run.count) }
        let (backdrop, ignored) = (backdrop, ignored)
        output.withUnsafeMutableBufferPointer { output in
            var pixel = output.baseAddress!
            run.forEachPixel { red, green, blue, alpha in
                var (red, green, blue, alpha) = (red, green, blue, alpha)
                if let backdrop, alpha < 255 {
                    func over(_ front: Int, _ back: Int) -> Int {
                        (front &* alpha &+ back &* (255 &- alpha) &+ 127) / 255
                    }
                    (red, green, blue, alpha) = (
                        over(red, backdrop.x), over(green, backdrop.y), over(blue, backdrop.z), 255
                    )
                }
                for (levels, tolerance) in ignored
                where max(abs(red &- levels.x), abs(green &- levels.y), abs(blue &- levels.z)) <= tolerance {
                    alpha = 0
                }
                (pixel[0], pixel[1], pixel[2], pixel[3]) = (
                    UInt8(red), UInt8(green), UInt8(blue), UInt8(alpha)
                )
                pixel += 4
            }
            body(PixelRun(start: output.baseAddress!, count: run.count, channels: 4))
        }
    }
}
