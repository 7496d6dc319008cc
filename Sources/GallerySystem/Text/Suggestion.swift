/// Guesses what a mistyped word was meant to be.
package enum Suggestion {
    /// Text to add to an error: a question if some candidate is close, and nothing otherwise.
    package static func advice(for word: String, among candidates: [String]) -> String {
        func letters(_ text: String) -> [UInt8] {
            Array(text.lowercased().utf8.drop { $0 == UInt8(ascii: "-") }.prefix(64))
        }
        let typed = letters(word)
        let scored: [(word: String, distance: Int)] = candidates.map { candidate in
            let isAbbreviation = typed.count >= 3 && letters(candidate).starts(with: typed)
            return (candidate, min(distance(typed, letters(candidate)), isAbbreviation ? 1 : .max))
        }
        guard let best = scored.min(by: { $0.distance < $1.distance }), best.distance <= (typed.count + 1) / 3
        else { return "" }
        return "; did you mean '\(best.word)'?"
    }

    /// The number of insertions, deletions, replacements and swaps of neighbors between two words.
    private static func distance(_ first: [UInt8], _ second: [UInt8]) -> Int {
        var rows: [[Int]] = [Array(0...second.count)]
        for (i, left) in first.enumerated() {
            var row = [i + 1]
            for (j, right) in second.enumerated() {
                var cost = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (left == right ? 0 : 1))
                if i > 0, j > 0, left == second[j - 1], right == first[i - 1] {
                    cost = min(cost, rows[i - 1][j - 1] + 1)
                }
                row.append(cost)
            }
            rows.append(row)
        }
        return rows[first.count][second.count]
    }
}
