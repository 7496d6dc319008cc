/// Which copies of a picture to make, and how.
package struct RenditionPlan: Sendable {
    package static let sides: ClosedRange<Int> = 1...8192
    /// For a page that holds its pictures.
    package static let embedded = RenditionPlan(quality: 86, isCompact: false, narrowerWidths: [])
    /// For a site. With the page itself, a phone's first view stays under 500 KB.
    package static let published = RenditionPlan(
        quality: 80, isCompact: true, narrowerWidths: [480, phoneWidth, 1400, 2200], phoneBytes: 340_000)

    /// It serves phones up to 430 points wide.
    private static let phoneWidth: Int = 860
    /// A narrower copy is made only if it is under this share of the largest one's width.
    private static let leastSaving: Double = 0.85

    /// The longest side of the largest copy. It is clamped to `sides`.
    package var longestSide: Int = 2048
    /// JPEG quality, from 1 to 100.
    package var quality: Int
    /// Whether a JPEG is progressive and has half the chroma, which suits photos on a network. Full chroma keeps
    /// the colored edges of drawings and screenshots clean.
    package let isCompact: Bool
    package let narrowerWidths: [Int]
    /// A JPEG for a phone gives up quality to stay within this size. Only a picture full of grain needs to.
    package var phoneBytes: Int = .max

    func mostBytes(atWidth width: Int) -> Int {
        Self.leastSaving * Double(width) <= Double(Self.phoneWidth) ? phoneBytes : .max
    }

    func widths(under largest: Int) -> [Int] {
        narrowerWidths.filter { Double($0) < Self.leastSaving * Double(largest) }
    }
}
