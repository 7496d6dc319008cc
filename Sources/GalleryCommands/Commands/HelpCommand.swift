import GalleryOptions

private let man = Option.flag("man", help: "Print the man page of all commands, in roff.")

extension Command {
    static let help = Command(
        name: "help", summary: "Explain a command.", synopsis: "[COMMAND]", options: [man],
        operandChoices: { Program.commands.map(\.name) }, examples: [("analyze", "Explain analyze.")],
        run: { invocation, console in
            try invocation.refuseOperands(after: invocation.has(man) ? 0 : 1)
            let command = try invocation.operands.first.map { try Program.command(named: $0.description) }
            try console.output.print(
                command.map(HelpText.page) ?? (invocation.has(man) ? ManualPage.roff : HelpText.overview))
        })
}
