/// Finds the color that a person would name as the picture's color.
///
/// People name a hue first, so pixels vote for their hue, the vivid ones most. The accent is then a color that the
/// picture really has, from where the winning hue's votes lie thickest.
enum Accent {
    private struct Voter {
        let cell: ColorHistogram.Cell
        /// Its share of the picture.
        let share: Double
        let chroma: Double
        /// In steps of the hue circle.
        let hue: Int
        let vote: Double
    }

    /// In Oklab. Below this, a color passes for a gray with a tint.
    private static let leastChroma: Double = 0.025
    /// A hue with less of the picture than this is a speck.
    private static let leastShare: Double = 0.015
    /// The circle is taken in steps of 5°, and hues within 15° go by one name.
    private static let hueSteps: Int = 72
    private static let hueReach: Int = 3
    /// Colors darker than this look nearly black, whatever their chroma, and count for less.
    private static let darkLightness: Double = 0.45
    /// In Oklab: how far apart colors may be and still count as shades of one.
    private static let shadeDistance: Double = 0.07

    /// `cells` must not be empty.
    static func color(of cells: [ColorHistogram.Cell]) -> SRGBColor {
        let total = cells.reduce(0) { $0 + $1.weight }
        let voters = cells.map { voter(for: $0, share: $0.weight / total) }
        let colorful = voters.filter { $0.chroma >= leastChroma }
        if let hue = winningHue(among: colorful) {
            return commonest(among: colorful.filter { steps(from: hue, to: $0.hue) <= hueReach }, by: \.vote)
        }
        // A picture of confetti has neither a hue nor any gray.
        let grays = voters.filter { $0.chroma < leastChroma }
        return commonest(among: grays.reduce(0) { $0 + $1.share } < leastShare ? voters : grays, by: \.share)
    }

    private static func voter(for cell: ColorHistogram.Cell, share: Double) -> Voter {
        let chroma = (cell.lab.y * cell.lab.y + cell.lab.z * cell.lab.z).squareRoot()
        let turns = Math.angle(x: cell.lab.y, y: cell.lab.z) / (2 * .pi) + 1
        let brightness = min(cell.lab.x / darkLightness, 1)
        // With the cube of chroma, a subject three times as vivid as its surround wins with a 27th of the area.
        let vote = share * chroma * chroma * chroma * brightness * brightness
        return Voter(
            cell: cell, share: share, chroma: chroma, hue: Int(turns * Double(hueSteps)) % hueSteps,
            vote: vote)
    }

    private static func steps(from hue: Int, to other: Int) -> Int {
        min(abs(hue - other), hueSteps - abs(hue - other))
    }

    private static func winningHue(among voters: [Voter]) -> Int? {
        var shares = [Double](repeating: 0, count: hueSteps)
        var votes = shares
        for voter in voters {
            shares[voter.hue] += voter.share
            votes[voter.hue] += voter.vote
        }
        let candidates: [(hue: Int, votes: Double)] = (0..<hueSteps).compactMap { hue in
            let near = (-hueReach...hueReach).map { (hue + $0 + hueSteps) % hueSteps }
            guard near.reduce(0, { $0 + shares[$1] }) >= leastShare else { return nil }
            return (hue, near.reduce(0) { $0 + votes[$1] })
        }
        return candidates.max { $0.votes < $1.votes }?.hue
    }

    /// The color whose shades weigh the most, among those that have shades enough not to be a speck themselves.
    private static func commonest(among voters: [Voter], by weight: (Voter) -> Double) -> SRGBColor {
        let mostCandidates = 48
        let weights = voters.map(weight)
        let heaviest = voters.indices.sorted { (weights[$0], $1) > (weights[$1], $0) }.prefix(mostCandidates)
        let commonestIndex = voters.indices.max { voters[$0].share < voters[$1].share } ?? 0
        let scores = (heaviest + [commonestIndex]).map { candidate in
            var score = 0.0
            var share = 0.0
            for index in voters.indices {
                let distance = Clustering.squaredDistance(voters[index].cell.lab, voters[candidate].cell.lab)
                let closeness = 1 - distance / (shadeDistance * shadeDistance)
                guard closeness > 0 else { continue }
                score += weights[index] * closeness
                share += voters[index].share
            }
            return (index: candidate, isLargeEnough: share >= leastShare / 3 ? 1 : 0, score: score)
        }
        let best = scores.max { ($0.isLargeEnough, $0.score) < ($1.isLargeEnough, $1.score) }?.index ?? 0
        return SRGBColor(weightedSums: voters[best].cell.sums)
    }
}

extension Extra {
    /// The color that a person would name as the picture's color.
    public static let accent = Extra(rawValue: "accent")
}

extension ExtraDefinition {
    static let accent = ExtraDefinition(
        extra: .accent, style: .color, source: .colors { FieldValue(Accent.color(of: $0)) },
        accepts: { (try? $0.asColor()) != nil })
}

extension MeasuredImage {
    /// The color that a person would name as the picture's color. It follows the region and the ignored colors.
    public var accent: SRGBColor? { try? extras.values[.accent]?.asColor() }
}
