/// Finds the color that a person would name as the picture's color.
///
/// People name a hue first, so pixels vote for their hue, and vivid ones count the most. The accent is then a
/// color of the reduced picture, from where the winning hue's votes are densest.
///
/// A small error in the shares can change the winner of a vote, so the accent is defined on a fixed reduction
/// of the picture, and is never estimated. See `PixelSample`, and for JPEG, `BlockSquares`.
enum Accent {
    private struct Voter {
        let cell: ColorHistogram.Cell
        let vote: Double
        /// The hue as one of `hueSteps` steps around the circle, or `gray`.
        let hue: Int

        init(_ cell: ColorHistogram.Cell) {
            let lab = cell.lab
            let chroma = (lab.y * lab.y + lab.z * lab.z).squareRoot()
            let brightness = min(lab.x / darkLightness, 1)
            let turns = Math.angle(x: lab.y, y: lab.z) / (2 * .pi) + 1
            self.cell = cell
            hue = chroma >= leastChroma ? Int(turns * Double(hueSteps)) % hueSteps : gray
            // Cubing chroma lets a subject three times as vivid as the rest win with 1/27 of the area.
            vote = cell.weight * (chroma * chroma * chroma) * (brightness * brightness)
        }
    }

    /// A color with less Oklab chroma than this counts as a tinted gray.
    private static let leastChroma: Double = 0.025
    /// A hue that covers a smaller share of the picture than this cannot win.
    private static let leastShare: Double = 0.015
    /// The hue circle has steps of 5°, and hues within `hueReach` steps (15°) count as one.
    private static let hueSteps: Int = 72
    private static let hueReach: Int = 3
    /// The hue index for colors that have no hue.
    private static let gray: Int = 72
    /// Colors darker than this look nearly black, whatever their chroma, and count for less.
    private static let darkLightness: Double = 0.45

    /// `cells` must not be empty.
    static func color(of cells: [ColorHistogram.Cell]) -> SRGBColor {
        let voters = cells.map(Voter.init)
        let total = cells.reduce(0) { $0 + $1.weight }
        var shares = [Double](repeating: 0, count: hueSteps + 1)
        var votes = shares
        for voter in voters {
            shares[voter.hue] += voter.cell.weight / total
            votes[voter.hue] += voter.vote
        }

        let winner = winningHue(shares: shares, votes: votes)
        // In a picture like confetti, no hue wins and there is no gray, so all colors take part.
        let hasGray = shares[gray] >= leastShare
        let members = voters.filter { voter in
            guard let winner else { return voter.hue == gray || !hasGray }
            return voter.hue != gray && steps(from: winner, to: voter.hue) <= hueReach
        }
        let crowd = Crowd(count: members.count) { place in
            let member = members[place]
            let share = member.cell.weight / total
            return (member.cell.lab, weight: winner == nil ? share : member.vote / total, share)
        }
        return members[crowd.thickest(leastShare: leastShare / 3)].cell.color
    }

    private static func steps(from hue: Int, to other: Int) -> Int {
        min(abs(hue - other), hueSteps - abs(hue - other))
    }

    private static func winningHue(shares: [Double], votes: [Double]) -> Int? {
        func sum(_ values: [Double], around hue: Int) -> Double {
            (-hueReach...hueReach).reduce(0) { $0 + values[(hue + $1 + hueSteps) % hueSteps] }
        }
        let totals = (0..<hueSteps).map { sum(votes, around: $0) }
        let candidates = totals.indices.filter { sum(shares, around: $0) >= leastShare }
        return candidates.max { totals[$0] < totals[$1] }
    }
}

extension ExtraDefinition {
    static let accent = ExtraDefinition(
        style: .color, source: .colors { FieldValue(Accent.color(of: $0)) },
        accepts: { (try? $0.asColor()) != nil })
}

extension MeasuredImage {
    /// The picture's color at a glance, as a person would name it. The region and ignored colors apply.
    public var accent: SRGBColor? { try? extras.values[.accent]?.asColor() }
}
