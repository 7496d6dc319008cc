import GalleryColor
import GalleryOptions

/// A subcommand. This one declaration drives parsing, help, the man page and completions.
struct Command: Sendable {
    let name: String
    let summary: String
    /// What follows the name in the usage line.
    let synopsis: String
    var details: [String] = []
    var options: [any AnyOption] = []
    /// The words that the first operand can be. If there are none, the operands are paths.
    var operandChoices: @Sendable () -> [String] = { [] }
    let examples: [(arguments: String, purpose: String)]
    let run: @Sendable (Invocation, Console) throws -> Void

    /// The command's options, and `--help`, which every command has.
    var forms: [OptionForm] { options.map(\.form) + [.help] }

    /// A whole command line.
    func line(with arguments: String) -> String { "\(Program.name) \(name) \(arguments)".trimmed }
}
