/// Turns a gallery's scroll offset into the background color between two pages.
///
/// A look-up allocates nothing and never traps. It takes constant time, or logarithmic time with ``stops``.
/// Overscroll holds the first or last page. The first page shows if the offset is NaN, if the width is not
/// positive and finite, or if the stops are invalid or differ in number from the pages.
///
/// ```swift
/// let calculator = BackgroundCalculator(colors: [.black, .white], pageWidth: 400)
/// print(calculator.color(at: 80).hex)  // #333333
/// ```
public struct BackgroundCalculator: Hashable, Sendable {
    /// One color a page. A page with nil keeps its place, and takes the blend of its nearest neighbors
    /// that have a color.
    public var colors: [SRGBColor?] { didSet { prepare() } }
    /// The width of one page, in the same unit as offsets.
    public var pageWidth: Double
    /// The gap between pages, in the same unit as offsets.
    public var spacing: Double
    /// The color space in which colors are blended.
    public var space: BlendSpace { didSet { prepare() } }
    /// How offsets relate to the order of the pages.
    public var direction: PagingDirection
    /// Whether the first page follows the last, in both directions.
    public var loops: Bool { didSet { prepare() } }
    /// Where each page rests. If set, it takes the place of ``pageWidth`` and ``spacing``.
    public var stops: PageStops?
    /// The band of lightness that every page's color is moved into.
    public var tone: BackgroundTone? { didSet { prepare() } }
    /// The color that shows while no page has a color. It is clear unless set.
    public var fallback: SRGBColor = .clear { didSet { prepare() } }

    /// `fallback` with the tone applied.
    @usableFromInline var tonedFallback: SRGBColor = .clear
    /// The blend from each page to the one after it.
    @usableFromInline var blends: [ColorBlend] = []

    /// Creates a calculator, in time proportional to the number of pages. Give it a `pageWidth` or `stops`.
    public init(
        colors: [SRGBColor?], pageWidth: Double = 0, spacing: Double = 0, stops: PageStops? = nil,
        space: BlendSpace = .srgb,
        direction: PagingDirection = .forward, loops: Bool = false
    ) {
        self.colors = colors
        self.pageWidth = pageWidth
        self.spacing = spacing
        self.stops = stops
        self.space = space
        self.direction = direction
        self.loops = loops
        prepare()
    }

    /// The background color at a scroll offset.
    @inlinable
    public func color(at offset: Double) -> SRGBColor {
        guard !blends.isEmpty else { return tonedFallback }
        let place = place(at: offset, last: Double(blends.count - 1))
        let page = Int(place)
        return blends[page].color(at: place - Double(page))
    }

    /// Black or white, whichever is easier to read on the background at a scroll offset.
    public func textColor(at offset: Double) -> SRGBColor { color(at: offset).text }

    /// The color shown while the gallery rests on `page`. A page out of range counts as the nearest one.
    public func color(ofPage page: Int) -> SRGBColor {
        blends.isEmpty ? tonedFallback : blends[min(max(page, 0), blends.count - 1)].origin
    }

    /// The scroll offset at which the gallery rests on `page`. A page out of range counts as the nearest one.
    public func offset(ofPage page: Int) -> Double {
        let last = max(blends.count - 1, 0)
        let page = min(max(page, 0), last)
        if let stops {
            return fits(stops) ? stops.offset(ofPage: page, direction: direction, loops: loops) : 0
        }
        guard let pitch else { return 0 }
        return Double(direction == .forward ? page : (direction == .negative ? -page : last - page)) * pitch
    }

    /// The two pages around a scroll offset, and how far it lies between them.
    @inlinable
    public func position(at offset: Double) -> PagePosition {
        let last = max(blends.count - 1, 0)
        let place = place(at: offset, last: Double(last))
        let page = Int(place)
        let next = page < last ? page + 1 : (loops ? 0 : last)
        return PagePosition(page: page, next: next, fraction: place - Double(page))
    }

    /// The distance from one page to the next, or nil if the width and the spacing do not give one.
    @inlinable @inline(__always)
    package var pitch: Double? {
        let pitch = pageWidth + spacing
        return pageWidth > 0 && pitch > 0 && pitch.isFinite ? pitch : nil
    }

    /// The offset in pages, from 0 up to but not including `last + 1`, so it converts safely to an `Int`.
    @inlinable @inline(__always)
    func place(at offset: Double, last: Double) -> Double {
        if let stops { return fits(stops) ? stops.place(at: offset, direction: direction, loops: loops) : 0 }
        guard let pitch else { return 0 }
        let pages = offset / pitch
        let place = direction == .forward ? pages : (direction == .negative ? -pages : last - pages)
        guard loops, last > 0 else { return place.clamped(to: 0...last) }
        let remainder = place.truncatingRemainder(dividingBy: last + 1)
        let wrapped = remainder < 0 ? remainder + (last + 1) : remainder
        return wrapped < last + 1 ? wrapped : 0
    }

    @usableFromInline
    func fits(_ stops: PageStops) -> Bool { stops.isValid && stops.offsets.count == blends.count }

    private func toned(_ color: SRGBColor) -> SRGBColor { tone?.applied(to: color) ?? color }

    private mutating func prepare() {
        tonedFallback = toned(fallback)
        let pages = filledColors()
        blends = pages.indices.map {
            ColorBlend(from: pages[$0], to: pages[($0 + 1) % pages.count], in: space)
        }
    }

    private func filledColors() -> [SRGBColor] {
        var known: [(page: Int, color: SRGBColor)] = colors.indices.compactMap { page in
            colors[page].map { (page, toned($0)) }
        }
        guard let first = known.first, let last = known.last else { return colors.map { _ in tonedFallback } }
        // One more anchor beyond each end gives every page a neighbor on both sides.
        known.insert(loops ? (last.page - colors.count, last.color) : (-1, first.color), at: 0)
        known.append(loops ? (first.page + colors.count, first.color) : (colors.count, last.color))
        return zip(known, known.dropFirst()).flatMap { before, after in
            (max(before.page, 0)..<min(after.page, colors.count)).map { page in
                guard page != before.page, before.color != after.color else { return before.color }
                let fraction = Double(page - before.page) / Double(after.page - before.page)
                return before.color.blended(with: after.color, fraction: fraction, in: space)
            }
        }
    }
}
