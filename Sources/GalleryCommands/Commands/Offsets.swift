import GalleryColor
import GalleryOptions

/// One value of `--offset`.
enum Offsets: Equatable {
    case one(Double)
    case range(start: Double, step: Double, count: Int)
    case standardInput

    private static let mostSteps: Double = 100_000_000

    static let expectation: String =
        "a finite number, - or START:END:STEP with a step that reaches END within 100 million steps"

    init?(text: String) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false)
        let numbers = parts.compactMap(Double.init(decimal:))
        if text == "-" {
            self = .standardInput
        } else if parts.count == 1, numbers.count == 1 {
            self = .one(numbers[0])
        } else if parts.count == 3, numbers.count == 3 {
            let steps = (numbers[1] - numbers[0]) / numbers[2]
            guard (0...Self.mostSteps).contains(steps) else { return nil }
            // END counts even when rounding leaves it a hair out of reach, as in 0:0.3:0.1.
            self = .range(start: numbers[0], step: numbers[2], count: Int(steps * (1 + 1e-12)) + 1)
        } else {
            return nil
        }
    }

    func forEach(console: Console, _ body: (Double) throws -> Void) throws {
        switch self {
        case .one(let offset):
            try body(offset)
        case .range(let start, let step, let count):
            for index in 0..<count {
                let offset = start + Double(index) * step
                try body(step.magnitude > 1e-6 ? offset.rounded(places: 10) : offset)
            }
        case .standardInput:
            var lines = LineReader(file: console.input)
            while let line = try lines.next(willWait: console.output.flush) {
                let text = String(decoding: line, as: UTF8.self)
                // Skipping the line would pair every later answer with the wrong offset.
                guard let offset = Double(decimal: text) else {
                    throw UsageError(
                        "standard input: an offset must be a finite number, not '\(text.prefix(80))'")
                }
                try body(offset)
            }
        }
    }
}
