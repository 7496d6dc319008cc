import GalleryColor

/// A gallery's background, in any blend space, as gradient stops that a browser joins linearly in sRGB.
struct BackgroundRamp {
    /// The most that the gradient may be off, in sRGB levels. Rounding the stops adds up to another half.
    private static let tolerance: Double = 0.4
    /// How often a page may be halved. A channel that leaves zero at 10,000 levels a page needs this many.
    private static let deepestSplit: Int = 14
    /// The cells down the middle of an ambient grid.
    private static let middleColumn: [Int] = [1, 4, 7]

    /// A calculator whose offsets count pages.
    let calculator: BackgroundCalculator
    /// The field of an ambient background.
    private(set) var ambient: AmbientCalculator?

    init(colors: [SRGBColor?], space: BlendSpace, tone: BackgroundTone? = nil) {
        var calculator = BackgroundCalculator(colors: colors, pageWidth: 1, space: space)
        calculator.tone = tone
        self.init(calculator)
    }

    init(records: [ImageRecord], space: BlendSpace, style: GalleryStyle, tone: BackgroundTone?) {
        self.init(colors: records.map(style.color), space: space, tone: tone)
        if style == .ambient {
            ambient = AmbientCalculator(grids: records.map(\.ambient), calculator: calculator)
        }
    }

    private init(_ calculator: BackgroundCalculator) { self.calculator = calculator }

    /// The ramps down the middle of an ambient background, from the top. A flat background has just this one.
    var rows: [BackgroundRamp] {
        guard let ambient else { return [self] }
        return Self.middleColumn.map { BackgroundRamp(ambient.cells[$0]) }
    }

    /// The ramp at the bottom, where text lies.
    var underText: BackgroundRamp { rows.last ?? self }

    var pageCount: Int { calculator.colors.count }

    /// The offset of the last page, or 1 if there is no second page, so that it can be divided by.
    var length: Double { Double(max(pageCount - 1, 1)) }

    var stops: [(page: Double, color: SRGBColor)] {
        ([0] + (0..<Int(length)).flatMap { offsets(after: Double($0), through: Double($0 + 1), depth: 0) })
            .map { ($0, calculator.color(at: $0)) }
    }

    private func offsets(after start: Double, through end: Double, depth: Int) -> [Double] {
        let first = calculator.color(at: start)
        let last = calculator.color(at: end)
        // Clipping can put a sharp bend anywhere, so the probes come close to both ends.
        let isStraight = ([0.01, 0.99] + stride(from: 1 / 32, to: 1, by: 1 / 16)).allSatisfy { fraction in
            let error =
                calculator.color(at: start + (end - start) * fraction).levels
                - first.blended(with: last, fraction: fraction).levels
            return max(error.max(), -error.min()) <= Self.tolerance
        }
        guard !isStraight, depth < Self.deepestSplit else { return [end] }
        let middle = (start + end) / 2
        return offsets(after: start, through: middle, depth: depth + 1)
            + offsets(after: middle, through: end, depth: depth + 1)
    }
}
