/// Finds the color that a person would name as the picture's color.
///
/// People name a hue first, so pixels vote for their hue, the vivid ones most. The accent is then a color that the
/// picture really has, from where the winning hue's votes lie thickest.
package enum Accent {
    /// Who won a vote, and how clearly.
    package struct Outcome {
        package let cell: ColorHistogram.Cell
        /// How much of the picture has a shade of that color.
        package let share: Double
        /// How many votes its hue has beyond any hue of another name. A gray has none.
        package let lead: Double
    }

    /// Holds votes among the same cells, with any weights.
    package struct Poll {
        /// In Oklab, about a third of a level: how far a sample may misplace a cell's mean. That can take the whole
        /// cell across the edge of a hue, or of gray.
        fileprivate static let colorDoubt: Double = 0.001
        /// How far a cell's weight may be off unseen, as in a regular pattern, where every sample errs alike.
        private static let weightDoubt: Double = 0.04

        private let cells: [ColorHistogram.Cell]
        private let tones: [Tone]

        /// `cells` must not be empty.
        package init(of cells: [ColorHistogram.Cell]) {
            self.cells = cells
            tones = cells.map { Tone(lab: $0.lab) }
        }

        package var outcome: Outcome {
            vote(among: cells, voters: cells.indices.map { Voter(tone: tones[$0], weight: cells[$0].weight) })
        }

        /// The outcome with other weights, and with every cell shaken a little by lot, which breaks near ties.
        package func shakenOutcome(weights: [Double], seed: Int) -> Outcome {
            var dice = Dice(seed: seed)
            let voters = cells.indices.map { index in
                var tone = tones[index]
                let shake = dice.signedFractions()
                tone.chroma += Self.colorDoubt * shake.x
                tone.turns += tone.turnsDoubt * shake.y
                return Voter(tone: tone, weight: weights[index] * (1 + Self.weightDoubt * shake.z))
            }
            return vote(among: cells, voters: voters)
        }
    }

    /// What the vote needs to know of a cell's color. It is costly to work out, and serves for any weights.
    private struct Tone {
        var chroma: Double
        /// Around the hue circle, and above 0.
        var turns: Double
        let turnsDoubt: Double
        let brightness: Double

        init(lab: SIMD3<Double>) {
            chroma = (lab.y * lab.y + lab.z * lab.z).squareRoot()
            turns = Math.angle(x: lab.y, y: lab.z) / (2 * .pi) + 1
            turnsDoubt = Poll.colorDoubt / (2 * .pi * max(chroma, leastChroma))
            brightness = min(lab.x / darkLightness, 1)
        }
    }

    private struct Voter {
        let weight: Double
        let vote: Double
        /// In steps of the hue circle, or `gray`.
        let hue: Int

        @inline(__always)
        init(tone: Tone, weight: Double) {
            self.weight = weight
            hue = tone.chroma >= leastChroma ? Int(tone.turns * Double(hueSteps)) % hueSteps : gray
            // With the cube of chroma, a subject three times as vivid as its surround wins with a 27th of the area.
            vote = weight * (tone.chroma * tone.chroma * tone.chroma) * (tone.brightness * tone.brightness)
        }
    }

    /// In Oklab. Below this, a color passes for a gray with a tint.
    private static let leastChroma: Double = 0.025
    /// A hue with less of the picture than this is a speck.
    private static let leastShare: Double = 0.015
    /// The circle is taken in steps of 5°, and hues within 15° go by one name.
    private static let hueSteps: Int = 72
    private static let hueReach: Int = 3
    /// Stands for the hue of a color that has none.
    private static let gray: Int = 72
    /// Colors darker than this look nearly black, whatever their chroma, and count for less.
    private static let darkLightness: Double = 0.45

    /// `cells` must not be empty.
    package static func color(of cells: [ColorHistogram.Cell]) -> SRGBColor {
        Poll(of: cells).outcome.cell.color
    }

    private static func vote(among cells: [ColorHistogram.Cell], voters: [Voter]) -> Outcome {
        var weights = [Double](repeating: 0, count: hueSteps + 1)
        var votes = weights
        for voter in voters {
            weights[voter.hue] += voter.weight
            votes[voter.hue] += voter.vote
        }
        let total = weights.reduce(0, +)
        let winner = winningHue(shares: weights.map { $0 / total }, votes: votes)
        // A picture of confetti has neither a hue nor any gray. A witness may have no weight at all, and no shares.
        let hasGray = weights[gray] / total >= leastShare
        let takesPart = (0...gray).map { hue in
            guard let winner else { return hue == gray || !hasGray }
            return hue != gray && steps(from: winner.hue, to: hue) <= hueReach
        }
        let members = voters.indices.filter { takesPart[voters[$0].hue] }
        let crowd = Crowd(count: members.count) { place in
            let voter = voters[members[place]]
            return (
                cells[members[place]].lab, (winner == nil ? voter.weight : voter.vote) / total,
                voter.weight / total
            )
        }
        let (place, share) = crowd.thickest(leastShare: leastShare / 3)
        return Outcome(cell: cells[members[place]], share: share, lead: (winner?.lead ?? 0) / total)
    }

    private static func steps(from hue: Int, to other: Int) -> Int {
        min(abs(hue - other), hueSteps - abs(hue - other))
    }

    private static func winningHue(shares: [Double], votes: [Double]) -> (hue: Int, lead: Double)? {
        func sum(_ values: [Double], around hue: Int) -> Double {
            (-hueReach...hueReach).reduce(0) { $0 + values[(hue + $1 + hueSteps) % hueSteps] }
        }
        let totals = (0..<hueSteps).map { sum(votes, around: $0) }
        let candidates = totals.indices.filter { sum(shares, around: $0) >= leastShare }
        guard let winner = candidates.max(by: { totals[$0] < totals[$1] }) else { return nil }
        let rivals = totals.indices.lazy.filter { steps(from: winner, to: $0) > 2 * hueReach }
        return (winner, totals[winner] - rivals.reduce(0) { max($0, totals[$1]) })
    }
}

extension ExtraDefinition {
    static let accent = ExtraDefinition(
        style: .color, source: .colors { FieldValue(Accent.color(of: $0)) },
        accepts: { (try? $0.asColor()) != nil })
}

extension MeasuredImage {
    /// The color that a person would name as the picture's color. It follows the region and the ignored colors.
    public var accent: SRGBColor? { try? extras.values[.accent]?.asColor() }
}
