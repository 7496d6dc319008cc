/// The man page, in roff, made from the declarations of the commands.
enum ManualPage {
    static var roff: String {
        let name = Program.name
        let start = [
            ".TH \(name.uppercased()) 1 \"\" \"\(name) \(Program.version)\" \"User Commands\"", ".nh",
            ".ad l",
            ".SH NAME", "\(name) \\- \(escaped(Program.summary))", ".SH SYNOPSIS",
        ]
        let synopses = Program.commands.flatMap {
            [".B \(name) \($0.name)"] + ($0.synopsis.isEmpty ? [] : [escaped($0.synopsis)]) + [".br"]
        }
        let statuses = ExitStatus.allCases.flatMap { [".TP", ".B \($0.rawValue)", escaped($0.meaning)] }
        let end = [".SH ENVIRONMENT", ".TP", ".B NO_COLOR", "When set, no color swatches are shown."]
        let parts: [[String]] = [
            start, synopses, [".B \(name) \\-\\-version", ".SH COMMANDS"], Program.commands.flatMap(section),
            [".SH EXIT STATUS"], statuses, end,
        ]
        return parts.joined().joined(separator: "\n")
    }

    private static func section(for command: Command) -> [String] {
        let text = ([command.summary] + command.details).flatMap { [".PP", escaped($0)] }.dropFirst()
        let options = command.options.map(\.form).flatMap { form in
            let label =
                "\\fB\(escaped(form.spellings.joined(separator: ", ")))\\fR"
                + (form.placeholder.map { " \\fI\(escaped($0))\\fR" } ?? "")
            return [".TP", label, escaped(form.explanation)]
        }
        let examples = command.examples.flatMap {
            [".PP", escaped($0.purpose), ".RS", ".B " + escaped(command.line(with: $0.arguments)), ".RE"]
        }
        return [".SS \(command.name)"] + text + options + examples
    }

    /// Escapes text for roff, which would typeset hyphens and apostrophes as ones that a shell does not know.
    private static func escaped(_ text: String) -> String {
        (text.hasPrefix(".") ? "\\&" : "")
            + text.escaped { ["\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq"][$0] }
    }
}
