internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// What a decoder has done to a picture's size.
struct DecodedScale {
    /// So many of the picture's pixels make one of the decoder's, along a side.
    var factor: Int = 1
    /// Whether it has averaged squares of pixels, as libjpeg does.
    var isAveraged: Bool = false
}

/// The weights that make each pixel of a shorter line out of those of a longer one.
struct LanczosFilter {
    private static let lobes: Double = 3
    /// The curve is looked up rather than computed, at so many points a lobe.
    private static let resolution: Double = 1024
    private static let curve: [Double] = (0...Int(lobes * resolution)).map { index in
        let angle = .pi * Double(index) / resolution
        return index == 0 ? 1 : lobes * Math.sine(angle) * Math.sine(angle / lobes) / (angle * angle)
    }
    /// Averaging squares dulls the finest detail. Taking this much of the curve's second
    /// difference, half a pixel each way, gives that back.
    private static let sharpening: Double = 0.17

    /// The source pixels that each one takes from.
    let spans: [Range<Int>]
    /// Each has so many weights, from the start of its span on. Those beyond the span are zeros.
    let tapCount: Int
    let starts: [Int32]
    let weights: [Int16]

    /// `length` is the picture's own, before the decoder shrank it.
    init(from length: Int, decodedAt decoded: DecodedScale, to size: Int) {
        let shrink = decoded.factor
        let count = length.dividedRoundingUp(by: shrink)
        let scale = Double(length) / Double(shrink * size)
        let reach = scale == 1 ? 0.5 : Self.lobes * scale
        func center(_ index: Int) -> Double { (Double(index) + 0.5) * scale }
        func weight(at distance: Double) -> Double {
            let own = Self.curve(at: distance / scale)
            guard decoded.isAveraged else { return own }
            let beside = Self.curve(at: (distance - 0.5) / scale) + Self.curve(at: (distance + 0.5) / scale)
            return own + Self.sharpening * (2 * own - beside)
        }
        spans = (0..<size).map {
            (Int((center($0) - reach).rounded())..<Int((center($0) + reach).rounded())).clamped(to: 0..<count)
        }
        starts = spans.map { Int32($0.lowerBound) }
        tapCount = (spans.map(\.count).max() ?? 1).dividedRoundingUp(by: GB_PIXEL_GROUP) * GB_PIXEL_GROUP
        var weights = [Int16](repeating: 0, count: size * tapCount)
        for (index, span) in spans.enumerated() {
            let own = span.map { weight(at: Double($0) + 0.5 - center(index)) }
            let total = own.reduce(0, +)
            // Rounding the running sum, and not each weight, makes them add up exactly.
            var sum = 0.0
            var given = 0
            for tap in own.indices {
                sum += own[tap]
                let due = Int((sum / total * Double(GB_WHOLE_WEIGHT)).rounded())
                weights[index * tapCount + tap] = Int16(clamping: due - given)
                given = due
            }
        }
        self.weights = weights
    }

    /// The pixels that take anything from a range of the source.
    func users(of sources: Range<Int>) -> Range<Int> {
        firstIndex { $0.upperBound > sources.lowerBound }..<firstIndex { $0.lowerBound >= sources.upperBound }
    }

    /// Both ends of the spans only ever rise.
    private func firstIndex(where isPast: (Range<Int>) -> Bool) -> Int {
        var range = spans.indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = isPast(spans[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }

    private static func curve(at place: Double) -> Double {
        let index = Int(abs(place) * resolution + 0.5)
        return index < curve.count ? curve[index] : 0
    }
}
