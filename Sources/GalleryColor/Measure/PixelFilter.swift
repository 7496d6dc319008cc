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
        let backdrop = backdrop
        let ignored = ignored
        output.withUnsafeMutableBufferPointer { output in
            var pixel = output.baseAddress!
            run.forEachPixel { red, green, blue, alpha in
                var red = red
                var green = green
                var blue = blue
                var alpha = alpha
                if let backdrop, alpha < 255 {
                    func over(_ front: Int, _ back: Int) -> Int {
                        (front &* alpha &+ back &* (255 &- alpha) &+ 127) / 255
                    }
                    red = over(red, backdrop.x)
                    green = over(green, backdrop.y)
                    blue = over(blue, backdrop.z)
                    alpha = 255
                }
                for (levels, tolerance) in ignored
                where max(abs(red &- levels.x), abs(green &- levels.y), abs(blue &- levels.z)) <= tolerance {
                    alpha = 0
                }
                pixel[0] = UInt8(red)
                pixel[1] = UInt8(green)
                pixel[2] = UInt8(blue)
                pixel[3] = UInt8(alpha)
                pixel += 4
            }
            body(PixelRun(start: output.baseAddress!, count: run.count, channels: 4))
        }
    }
}
