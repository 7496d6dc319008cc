/// What parsing and help need to know about an option, whatever the type of its value.
package struct OptionForm: Sendable {
    package enum Value: Sendable {
        case none
        case text(placeholder: String)
        case file
        case choice(placeholder: String)
    }

    package static let help = OptionForm(name: "help", letter: "h", value: .none, help: "Show this help.")

    package let name: String
    package var letter: Character?
    package let value: Value
    package let help: String
    /// The words that a choice takes. As an enum payload in `value`, the array's pointer would carry tag
    /// bits, and a leak checker in a program that uses the C library would report it as leaked.
    package var choices: [String] = []

    package var spellings: [String] { (letter.map { ["-\($0)"] } ?? []) + ["--" + name] }

    package var placeholder: String? {
        switch value {
        case .none: nil
        case .file: "FILE"
        case .text(let placeholder), .choice(let placeholder): placeholder
        }
    }

    /// The help, with the choices spelled out.
    package var explanation: String {
        guard !choices.isEmpty else { return help }
        return "\(help) One of \(choices.joined(separator: ", "))."
    }
}
