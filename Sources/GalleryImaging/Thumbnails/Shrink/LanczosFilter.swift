internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// The Lanczos-3 weights that resample one axis, from source samples to output samples.
struct LanczosFilter {
    private static let lobes: Double = 3
    /// The kernel is looked up in a table, which has this many points for each lobe.
    private static let resolution: Double = 1024
    private static let curve: [Double] = (0...Int(lobes * resolution)).map { index in
        let angle = .pi * Double(index) / resolution
        return index == 0 ? 1 : lobes * Math.sine(angle) * Math.sine(angle / lobes) / (angle * angle)
    }
    /// Averaging squares dulls the finest detail. Subtracting this much of the kernel's second difference,
    /// taken half a sample each way, restores it.
    private static let sharpening: Double = 0.17

    /// For each output sample, the range of source samples that it reads.
    let spans: [Range<Int>]
    /// The number of weights for each output sample, from the start of its span. Any beyond the span are 0.
    let tapCount: Int
    /// The start of each span. The starts and the weights are padded to a multiple of `GB_SAMPLE_GROUP`.
    let starts: [Int32]
    private let weights: Scratch<Int16>

    /// `isAveraged` means that a decoder made the source's samples by averaging squares, as libjpeg does.
    init(from source: SampleAxis, isAveraged: Bool, to target: SampleAxis) {
        let scale = target.pitch / source.pitch
        // Only chroma is ever enlarged. Decoders do that by linear interpolation, which does not ring.
        let isLinear = scale <= 1
        let reach = isLinear ? 1 : Self.lobes * scale
        // A cell that overhangs the picture's edge is centered on its half that lies inside.
        let margin = min(scale / 4, Double(source.count) / 2)
        let centers = (0..<target.count).map { index in
            let place = (target.start - source.start) / source.pitch + (Double(index) + 0.5) * scale
            return place.clamped(to: margin...Double(source.count) - margin)
        }
        spans = centers.map {
            (Int(($0 - reach).rounded())..<Int(($0 + reach).rounded())).clamped(to: 0..<source.count)
        }
        let tapCount = (spans.map(\.count).max() ?? 1).dividedRoundingUp(by: GB_TAP_GROUP) * GB_TAP_GROUP
        let room = target.count.dividedRoundingUp(by: GB_SAMPLE_GROUP) * GB_SAMPLE_GROUP
        self.tapCount = tapCount
        starts = spans.map { Int32($0.lowerBound) } + repeatElement(0, count: room - target.count)

        let curve = Self.curve
        let pointsASample = Self.resolution / scale
        func lanczos(_ distance: Double) -> Double {
            let index = Int(abs(distance) * pointsASample + 0.5)
            return index < curve.count ? curve[index] : 0
        }
        func weight(at distance: Double) -> Double {
            if isLinear { return max(1 - abs(distance), 0) }
            let own = lanczos(distance)
            guard isAveraged else { return own }
            return own + Self.sharpening * (2 * own - lanczos(distance - 0.5) - lanczos(distance + 0.5))
        }
        weights = Scratch(capacity: room * tapCount)
        var runningSums = [Double](repeating: 0, count: tapCount)
        for (index, span) in spans.enumerated() {
            var total = 0.0
            for tap in 0..<span.count {
                total += weight(at: Double(span.lowerBound + tap) + 0.5 - centers[index])
                runningSums[tap] = total
            }
            // Rounding the running sum, and not each weight, makes them add up exactly.
            let gain = Double(GB_WHOLE_WEIGHT) / total
            var given = 0
            for tap in 0..<span.count {
                let due = Int(runningSums[tap] * gain + Double(GB_WHOLE_WEIGHT) + 0.5) - GB_WHOLE_WEIGHT
                weights.start[index * tapCount + tap] = Int16(clamping: due - given)
                given = due
            }
        }
    }

    /// An output sample's weights. The pointer is valid as long as this value is.
    func weights(of sample: Int) -> UnsafePointer<Int16> { UnsafePointer(weights.start) + sample * tapCount }

    /// Filters a line with `tapCount` samples of padding at its end. The output needs room for whole groups.
    func apply(to line: UnsafePointer<Int16>, into output: UnsafeMutablePointer<Int16>) {
        gb_filter_line(line, starts, weights.start, tapCount, starts.count, output)
    }

    /// The output samples that read any of a range of source samples.
    func users(of sources: Range<Int>) -> Range<Int> {
        let first = firstIndex { $0.upperBound > sources.lowerBound }
        return first..<max(first, firstIndex { $0.lowerBound >= sources.upperBound })
    }

    /// Binary search over `spans`, which works because neither end of a span ever decreases.
    private func firstIndex(where isPast: (Range<Int>) -> Bool) -> Int {
        var range = spans.indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = isPast(spans[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}
