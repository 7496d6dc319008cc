extension PixelRun {
    private typealias Lanes = SIMD8<UInt16>

    /// Three vectors hold a whole number of pixels, whether a pixel has 1, 3 or 4 channels.
    private static let groupBytes: Int = 48
    /// A 16-bit lane can sum this many bytes without overflow.
    private static let groupsPerBatch: Int = 256

    /// Σ red·alpha, Σ green·alpha, Σ blue·alpha and Σ alpha, all in levels.
    package var weightedSums: SIMD4<Int64> {
        let groupPixels = Self.groupBytes / channels
        var sums = SIMD4<Int64>.zero
        var done = 0
        while count - done >= groupPixels {
            let groups = min((count - done) / groupPixels, Self.groupsPerBatch)
            let batch = self[done..<done + groups * groupPixels]
            sums &+= batch.opaqueSums(groups: groups) ?? batch.translucentSums(groups: groups)
            done += batch.count
        }
        return sums &+ self[done..<count].scalarSums
    }

    /// The same integers as `weightedSums`, a pixel at a time.
    package var scalarSums: SIMD4<Int64> {
        var sums = SIMD4<Int64>.zero
        forEachPixel { red, green, blue, alpha in
            sums &+= SIMD4(Int64(red &* alpha), Int64(green &* alpha), Int64(blue &* alpha), Int64(alpha))
        }
        return sums
    }

    /// Adds up each byte position of a group, with no multiplication. Nil if some pixel is not opaque.
    private func opaqueSums(groups: Int) -> SIMD4<Int64>? {
        if channels == 4, start[3] != 255 { return nil }
        var both0 = Lanes.zero
        var both1 = Lanes.zero
        var both2 = Lanes.zero
        var odd0 = Lanes.zero
        var odd1 = Lanes.zero
        var odd2 = Lanes.zero
        var group = UnsafeRawPointer(start)
        for _ in 0..<groups {
            let first = group.loadUnaligned(as: Lanes.self)
            let second = group.loadUnaligned(fromByteOffset: 16, as: Lanes.self)
            let third = group.loadUnaligned(fromByteOffset: 32, as: Lanes.self)
            both0 = both0 &+ first
            both1 = both1 &+ second
            both2 = both2 &+ third
            odd0 = odd0 &+ first &>> 8
            odd1 = odd1 &+ second &>> 8
            odd2 = odd2 &+ third &>> 8
            group += Self.groupBytes
        }
        // Each lane summed an even byte plus 256 times an odd one. Subtracting the odd sums leaves the even.
        let totals = (both0 &- odd0 &<< 8, both1 &- odd1 &<< 8, both2 &- odd2 &<< 8, odd0, odd1, odd2)
        /// Inlined so that its loops unroll for a constant number of channels, which matters in a short run.
        @inline(__always)
        func sumsOfChannels(_ channels: Int) -> SIMD4<Int64> {
            withUnsafeBytes(of: totals) { bytes in
                var sums = SIMD4<Int64>.zero
                for channel in 0..<channels {
                    var sum: Int64 = 0
                    for pixel in 0..<Self.groupBytes / channels {
                        let byte = pixel &* channels &+ channel
                        // The totals of the even bytes come first, and each total takes two bytes.
                        let offset = (byte & 1) &* Self.groupBytes &+ (byte & ~1)
                        sum &+= Int64(bytes.load(fromByteOffset: offset, as: UInt16.self))
                    }
                    sums[channel] = sum
                }
                return sums
            }
        }
        let sums = channels == 3 ? sumsOfChannels(3) : sumsOfChannels(channels)
        let pixels = Int64(count)
        if channels == 4, sums.w != 255 * pixels { return nil }
        return (channels == 1 ? SIMD4(sums.x, sums.x, sums.x, pixels) : SIMD4(sums.x, sums.y, sums.z, pixels))
            &* 255
    }

    private func translucentSums(groups: Int) -> SIMD4<Int64> {
        var sums = FourSums()
        for vector in 0..<groups * 3 {
            let pixels = UnsafeRawPointer(start).loadUnaligned(
                fromByteOffset: vector &* 16, as: FourPixels.self)
            sums = sums + FourSums(of: pixels)
        }
        return SIMD4(
            Int64(sums.reds.wrappedSum()), Int64(sums.greens.wrappedSum()), Int64(sums.blues.wrappedSum()),
            Int64(sums.alphas.wrappedSum()))
    }

    /// The weighted sums within `area` for a reduced run, in which each pixel stands for a square of pixels.
    package func weightedSums(at placement: RunPlacement, within area: PixelArea) -> SIMD4<Int64> {
        let size = placement.size
        let rows = (placement.y..<placement.y + size).clamped(to: area.y)
        let columns = (placement.x..<placement.x + count * size).clamped(to: area.x)
        guard !rows.isEmpty, !columns.isEmpty else { return .zero }
        let first = (columns.lowerBound - placement.x) / size
        let last = (columns.upperBound - 1 - placement.x) / size
        var sums = self[first..<last + 1].weightedSums &* Int64(size)
        // The squares at either end may stick out.
        let before = columns.lowerBound - (placement.x + first * size)
        let after = placement.x + (last + 1) * size - columns.upperBound
        if before > 0 { sums &-= self[first..<first + 1].scalarSums &* Int64(before) }
        if after > 0 { sums &-= self[last..<last + 1].scalarSums &* Int64(after) }
        return sums &* Int64(rows.count)
    }
}
