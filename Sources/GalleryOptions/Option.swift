import GalleryColor
import GallerySystem

package protocol AnyOption: Sendable {
    var form: OptionForm { get }
    func value(of argument: Argument) throws(UsageError) -> any Sendable
}

/// An option, and how its value is read.
package struct Option<Value: Sendable>: AnyOption {
    package let form: OptionForm
    /// Completes "--name takes …" in an error.
    package let expectation: String
    package let parse: @Sendable (Argument) -> Value?

    package func value(of argument: Argument) throws(UsageError) -> any Sendable {
        if let value = parse(argument) { return value }
        var advice = ""
        if !form.choices.isEmpty {
            advice = Suggestion.advice(for: argument.description, among: form.choices)
        } else if parse(Argument(argument.description.escaped { $0 == "," ? "." : nil })) != nil {
            advice = "; write decimals with a point"
        }
        throw UsageError("--\(form.name) takes \(expectation), not '\(argument)'\(advice)")
    }

    package static func text(
        _ name: String, letter: Character? = nil, _ placeholder: String, expecting expectation: String,
        help: String,
        parse: @escaping @Sendable (String) -> Value?
    ) -> Option {
        Option(
            form: OptionForm(name: name, letter: letter, value: .text(placeholder: placeholder), help: help),
            expectation: expectation, parse: { parse($0.description.trimmed) })
    }
}

extension Option<Bool> {
    package static func flag(_ name: String, letter: Character? = nil, help: String) -> Option {
        Option(
            form: OptionForm(name: name, letter: letter, value: .none, help: help), expectation: "no value"
        ) { _ in true }
    }
}

extension Option<ImagePath> {
    package static func file(_ name: String, letter: Character? = nil, help: String) -> Option {
        Option(
            form: OptionForm(name: name, letter: letter, value: .file, help: help), expectation: "a file name"
        ) {
            $0.bytes.isEmpty ? nil : $0
        }
    }
}

extension Option<Int> {
    package static func count(
        _ name: String, letter: Character? = nil, in range: ClosedRange<Int>, help: String
    )
        -> Option
    {
        let bounds =
            range.upperBound == .max
            ? "of \(range.lowerBound) or more" : "from \(range.lowerBound) to \(range.upperBound)"
        return text(name, letter: letter, "N", expecting: "a whole number \(bounds)", help: help) {
            Int($0).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}

extension Option<Double> {
    package static func number(
        _ name: String, _ placeholder: String, expecting expectation: String, help: String,
        where isValid: @escaping @Sendable (Double) -> Bool
    ) -> Option {
        text(name, placeholder, expecting: expectation, help: help) {
            Double(decimal: $0).flatMap { isValid($0) ? $0 : nil }
        }
    }
}

extension Option<(Int, Int)> {
    /// An option whose value is two whole numbers with an x between them, such as 640x320.
    package static func pair(
        _ name: String, _ placeholder: String, each range: ClosedRange<Int>, help: String
    )
        -> Option
    {
        text(
            name, placeholder,
            expecting: "\(placeholder), each a whole number from \(range.lowerBound) to \(range.upperBound)",
            help: help
        ) { text in
            let counts = text.lowercased().split(separator: "x", omittingEmptySubsequences: false).map {
                Int($0) ?? .min
            }
            return counts.count == 2 && counts.allSatisfy(range.contains) ? (counts[0], counts[1]) : nil
        }
    }
}

extension Option<[SRGBColor]> {
    package static func colorList(help: String) -> Option {
        text(
            "colors", "LIST", expecting: "hex colors with commas between them, such as '#000,#f00,#00f'",
            help: help
        ) { list in
            let words = list.split(separator: ",", omittingEmptySubsequences: false)
            let colors = words.compactMap { SRGBColor(hex: $0.trimmed) }
            return colors.count == words.count ? colors : nil
        }
    }
}

extension Option {
    /// An option that takes one of a fixed set of words. `parse` gets the word in lower case.
    package static func choice(
        _ name: String, letter: Character? = nil, _ placeholder: String, among choices: [String],
        help: String,
        parse: @escaping @Sendable (String) -> Value?
    ) -> Option {
        Option(
            form: OptionForm(
                name: name, letter: letter, value: .choice(placeholder: placeholder), help: help,
                choices: choices),
            expectation: "one of " + choices.joined(separator: ", ")
        ) { parse($0.description.lowercased()) }
    }
}

extension Option where Value: CaseIterable & RawRepresentable<String> {
    package static func choice(_ name: String, letter: Character? = nil, _ placeholder: String, help: String)
        -> Option
    {
        choice(name, letter: letter, placeholder, among: Value.allCases.map(\.rawValue), help: help) {
            Value(rawValue: $0)
        }
    }
}

extension Double {
    /// A finite number in decimal notation. Unlike `Double.init`, it refuses NaN, infinity and hexadecimal.
    package init?(decimal text: some StringProtocol) {
        let text = text.trimmed
        guard text.utf8.allSatisfy("0123456789+-.eE".utf8.contains), let value = Double(text), value.isFinite
        else {
            return nil
        }
        self = value
    }
}
