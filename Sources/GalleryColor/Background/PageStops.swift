/// The offset at which each page rests, for galleries whose pages are not all one screen wide.
///
/// Stops that are given by hand can coincide. At the start the first of them shows, and elsewhere the last.
///
/// ```swift
/// let stops = PageStops(widths: [300, 200, 300], viewport: 400, alignment: .leading)
/// print(stops.offsets)  // [0.0, 300.0, 400.0]
/// ```
public struct PageStops: Hashable, Sendable {
    /// Where a page comes to rest in the viewport.
    public enum Alignment: String, CaseIterable, Codable, Sendable {
        /// At the leading inset.
        case leading
        /// In the middle.
        case center
    }

    /// One offset a page, in the forward direction.
    public let offsets: [Double]
    /// Whether the stops are not empty, all finite and never decreasing. If not, the first page shows.
    public let isValid: Bool

    /// The stops in a loop, which has no ends to be clamped to.
    private let loopOffsets: [Double]
    /// The distance once around a loop.
    private let loopLength: Double
    /// The largest scroll offset. Mirrored offsets count back from it.
    private let end: Double

    /// Takes the stops as given. In a loop, the first page follows the last at the stops' mean spacing.
    public init(_ offsets: [Double]) {
        let last = offsets.last ?? 0
        let length = last - (offsets.first ?? 0)
        let meanStep = length / Double(max(offsets.count - 1, 1))
        self.init(offsets: offsets, loopOffsets: offsets, loopLength: length + meanStep, end: last)
    }

    /// Derives the stops of a row of pages, within what can be scrolled. Offset 0 shows the leading inset.
    ///
    /// Pages near an end cannot scroll to their aligned position. Their stops are spread inward, a third of
    /// the mean distance between stops apart, so the background passes through every color and never jumps.
    public init(
        widths: [Double], spacing: Double = 0, insets: (leading: Double, trailing: Double) = (0, 0),
        viewport: Double, alignment: Alignment = .center
    ) {
        var rowLength = 0.0
        var aligned: [Double] = []
        for width in widths {
            let centered = insets.leading + rowLength + (width - viewport) / 2
            aligned.append(alignment == .leading ? rowLength : centered)
            rowLength += width + spacing
        }
        let contentLength = insets.leading + rowLength - spacing + insets.trailing
        let end = (contentLength - viewport).clamped(to: 0...Double.infinity)
        let isLayout = widths.allSatisfy { $0 >= 0 } && viewport >= 0 && contentLength.isFinite
        self.init(
            offsets: Self.spread(aligned, within: 0...end), loopOffsets: aligned,
            loopLength: isLayout ? rowLength : .nan, end: end)
    }

    private init(offsets: [Double], loopOffsets: [Double], loopLength: Double, end: Double) {
        self.offsets = offsets
        self.loopOffsets = loopOffsets
        self.loopLength = loopLength
        self.end = end
        let isInOrder = zip(loopOffsets, loopOffsets.dropFirst()).allSatisfy { $0 <= $1 }
        let isFinite = loopOffsets.allSatisfy(\.isFinite) && loopLength.isFinite && end.isFinite
        isValid = !offsets.isEmpty && isInOrder && isFinite
    }

    private static func spread(_ aligned: [Double], within range: ClosedRange<Double>) -> [Double] {
        var stops = aligned.map { $0.clamped(to: range) }
        let last = stops.count - 1
        guard last > 1 else { return stops }
        let gap = (stops[last] - stops[0]) / Double(last) / 3
        if stops[0] != aligned[0] {
            for page in 1..<last {
                guard stops[page] < stops[page - 1] + gap else { break }
                stops[page] = stops[page - 1] + gap
            }
        }
        if stops[last] != aligned[last] {
            for page in (1..<last).reversed() {
                guard stops[page] > stops[page + 1] - gap else { break }
                stops[page] = stops[page + 1] - gap
            }
        }
        return stops
    }

    func offset(ofPage page: Int, direction: PagingDirection, loops: Bool) -> Double {
        turned((loops ? loopOffsets : offsets)[page], direction)
    }

    /// The offset in pages, from 0 up to but not including the page count. The stops must be valid.
    @usableFromInline
    func place(at offset: Double, direction: PagingDirection, loops: Bool) -> Double {
        let stops = loops ? loopOffsets : offsets
        let last = stops.count - 1
        var distance = turned(offset, direction)
        if loops {
            let remainder = (distance - stops[0]).truncatingRemainder(dividingBy: loopLength)
            distance = stops[0] + (remainder < 0 ? remainder + loopLength : remainder)
        }
        guard last > 0, distance > stops[0] else { return 0 }
        let page = Self.lastIndex(in: stops, atMost: distance)
        guard page < last || loops else { return Double(last) }
        let nextStop = page < last ? stops[page + 1] : stops[0] + loopLength
        let place = Double(page) + ((distance - stops[page]) / (nextStop - stops[page])).clamped(to: 0...1)
        return place < Double(stops.count) ? place : 0
    }

    /// Converts between a direction's offsets and forward ones, either way.
    private func turned(_ offset: Double, _ direction: PagingDirection) -> Double {
        switch direction {
        case .forward: offset
        case .negative: 0 - offset
        case .mirrored: end - offset
        }
    }

    private static func lastIndex(in stops: [Double], atMost distance: Double) -> Int {
        var low = 0
        var high = stops.count - 1
        while low < high {
            let middle = (low + high + 1) / 2
            if stops[middle] <= distance { low = middle } else { high = middle - 1 }
        }
        return low
    }
}
