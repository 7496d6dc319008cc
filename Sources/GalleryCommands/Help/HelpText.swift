import GalleryOptions

/// Help for the terminal, made from the declarations of the commands.
enum HelpText {
    private static let width: Int = 80

    static var overview: String {
        let examples = Program.commands.prefix(3).compactMap { command in
            command.examples.first.map { "  " + command.line(with: $0.arguments) }
        }
        return """
            \(Program.summary)

            Usage: \(Program.name) COMMAND [OPTIONS]

            Commands:
            \(table(Program.commands.map { ($0.name, $0.summary) }))

            Examples:
            \(examples.joined(separator: "\n"))

            Exit status:
            \(table(ExitStatus.allCases.map { (String($0.rawValue), $0.meaning) }))

            '\(Program.name) help COMMAND' explains a command, and --version prints the version.
            """
    }

    static func page(for command: Command) -> String {
        let rows =
            command.forms.map { (label(for: $0), $0.explanation) }
        let examples = command.examples.map { example in
            "  # \(example.purpose)\n  " + command.line(with: example.arguments)
        }
        let sections: [String] =
            [command.summary, "Usage: " + command.line(with: command.synopsis)]
            + command.details.map { wrapped($0, indent: 0) }
            + ["Options:\n" + table(rows), "Examples:\n" + examples.joined(separator: "\n")]
        return sections.joined(separator: "\n\n")
    }

    private static func label(for form: OptionForm) -> String {
        (form.letter == nil ? "    " : "") + form.spellings.joined(separator: ", ")
            + (form.placeholder.map { " " + $0 } ?? "")
    }

    private static func table(_ rows: [(label: String, text: String)]) -> String {
        let column = (rows.map(\.label.count).max() ?? 0) + 4
        return rows.map { ("  " + $0.label).padded(to: column) + wrapped($0.text, indent: column) }.joined(
            separator: "\n")
    }

    private static func wrapped(_ text: String, indent: Int) -> String {
        var lines: [String] = []
        for word in text.split(whereSeparator: \.isWhitespace) {
            if let last = lines.last, indent + last.count + 1 + word.count <= width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }
}
