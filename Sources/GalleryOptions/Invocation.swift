import GalleryColor
import GallerySystem

/// A command's parsed arguments. Every value has been checked before any work starts.
package struct Invocation {
    package private(set) var operands: [Argument] = []
    private var values: [String: [any Sendable]] = [:]

    /// Parses `--name value`, `--name=value`, `-n value`, `-nvalue`, bundled letters, and `--`.
    /// Nil means that help was asked for.
    package init?(parsing arguments: ArraySlice<Argument>, options: [any AnyOption]) throws(UsageError) {
        var rest = arguments
        var mistake: UsageError?
        while let argument = rest.popFirst() {
            // An option takes its value off `rest`, so the -h of `--title -h` never comes here.
            if argument == "--help" || argument == "-h" { return nil }
            // An error is held back, so that a later --help still works.
            do { try parse(argument, options: options, rest: &rest) } catch { mistake = mistake ?? error }
        }
        if let mistake { throw mistake }
    }

    /// The option's last value.
    package subscript<Value>(option: Option<Value>) -> Value? { all(option).last }

    package func all<Value>(_ option: Option<Value>) -> [Value] {
        values[option.form.name]?.compactMap { $0 as? Value } ?? []
    }

    package func has(_ option: any AnyOption) -> Bool { values[option.form.name] != nil }

    package func require<Value>(_ option: Option<Value>) throws(UsageError) -> Value {
        guard let value = self[option] else { throw UsageError("--\(option.form.name) is required") }
        return value
    }

    /// The first operand, which must be one of a fixed set of words.
    package func firstOperand<Choice: CaseIterable & RawRepresentable<String>>(as noun: String)
        throws(UsageError)
        -> Choice
    {
        let names = Choice.allCases.map(\.rawValue)
        let word = operands.first?.description ?? ""
        let list = names.joined(separator: ", ")
        if let choice = Choice(rawValue: word) { return choice }
        throw UsageError(
            "the \(noun) must be one of \(list)"
                + (word.isEmpty ? "" : ", not '\(word)'" + Suggestion.advice(for: word, among: names)))
    }

    package func refuseOperands(after count: Int = 0) throws(UsageError) {
        if let extra = operands.dropFirst(count).first { throw UsageError("unexpected argument '\(extra)'") }
    }

    private mutating func parse(
        _ argument: Argument, options: [any AnyOption], rest: inout ArraySlice<Argument>
    ) throws(UsageError) {
        if argument == "--" {
            operands += exchange(&rest, with: [])
        } else if argument.bytes.starts(with: "--".utf8) {
            try parseLong(argument, options: options, rest: &rest)
        } else if argument.bytes.starts(with: "-".utf8), argument != "-" {
            try parseLetters(argument, options: options, rest: &rest)
        } else {
            operands.append(argument)
        }
    }

    private mutating func parseLong(
        _ argument: Argument, options: [any AnyOption], rest: inout ArraySlice<Argument>
    ) throws(UsageError) {
        let parts = argument.bytes.split(
            separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
        let name = String(decoding: parts[0], as: UTF8.self)
        guard let option = options.first(where: { "--" + $0.form.name == name }) else {
            throw Self.unknown(name, among: options)
        }
        guard option.form.placeholder != nil || parts.count == 1 else {
            throw UsageError("\(name) takes no value")
        }
        try store(option, attached: parts.dropFirst().first, rest: &rest)
    }

    private mutating func parseLetters(
        _ argument: Argument, options: [any AnyOption], rest: inout ArraySlice<Argument>
    ) throws(UsageError) {
        // A long option with one dash must not be taken for a letter and its value.
        guard !options.contains(where: { "-" + $0.form.name == argument.description }) else {
            throw Self.unknown(argument.description, among: options)
        }
        var letters = argument.bytes.dropFirst()
        while let letter = letters.popFirst() {
            guard let option = options.first(where: { $0.form.letter?.asciiValue == letter }) else {
                throw Self.unknown(argument.description, among: options)
            }
            guard option.form.placeholder == nil else {
                let attached = letters.dropFirst(letters.first == UInt8(ascii: "=") ? 1 : 0)
                return try store(option, attached: letters.isEmpty ? nil : attached, rest: &rest)
            }
            try store(option, attached: nil, rest: &rest)
        }
    }

    private mutating func store(
        _ option: any AnyOption, attached: ArraySlice<UInt8>?, rest: inout ArraySlice<Argument>
    ) throws(UsageError) {
        var argument = Argument(bytes: attached ?? [])
        if let placeholder = option.form.placeholder, attached == nil {
            // One dash may start a negative number, but two start the next option.
            guard let next = rest.first, !next.bytes.starts(with: "--".utf8) else {
                throw UsageError("--\(option.form.name) needs a value: --\(option.form.name) \(placeholder)")
            }
            argument = rest.removeFirst()
        }
        values[option.form.name, default: []].append(try option.value(of: argument))
    }

    private static func unknown(_ name: String, among options: [any AnyOption]) -> UsageError {
        let names = options.map { "--" + $0.form.name } + ["--help"]
        return UsageError("unknown option '\(name)'\(Suggestion.advice(for: name, among: names))")
    }
}
