/// Which readers an image went through, and why a fast one gave up.
package struct Route: Sendable, CustomStringConvertible {
    package enum Reader: Equatable, Sendable {
        case cache
        case embeddedPreview
        case survey
        case fast
        case shrunk(by: Int)
        case reference
    }

    package private(set) var steps: [(reader: Reader, doubt: String?)] = []

    mutating func add(_ reader: Reader, doubt: String? = nil) { steps.append((reader, doubt)) }

    package var description: String {
        let words = steps.map { step in
            Self.name(of: step.reader) + (step.doubt.map { " gave up (\($0))" } ?? "")
        }
        return words.isEmpty ? "no pixel was read" : words.joined(separator: ", then ")
    }

    private static func name(of reader: Reader) -> String {
        switch reader {
        case .cache: "cache"
        case .embeddedPreview: "embedded preview"
        case .survey: "survey"
        case .fast: "fast reader"
        case .shrunk(let factor): "decode at 1/\(factor) size"
        case .reference: "full decode"
        }
    }
}
