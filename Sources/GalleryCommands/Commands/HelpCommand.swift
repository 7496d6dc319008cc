extension Command {
    static let help = Command(
        name: "help", summary: "Explain a command.", synopsis: "[COMMAND]",
        operandChoices: { Program.commands.map(\.name) }, examples: [("analyze", "Explain analyze.")],
        run: { invocation, console in
            try invocation.refuseOperands(after: 1)
            let command = try invocation.operands.first.map { try Program.command(named: $0.description) }
            try console.output.print(command.map(HelpText.page) ?? HelpText.overview)
        })
}
