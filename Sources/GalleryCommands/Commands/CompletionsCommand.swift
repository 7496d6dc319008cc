import GalleryOptions

extension Command {
    static let completions = Command(
        name: "completions", summary: "Print a completion script for a shell.", synopsis: "bash|zsh|fish",
        operandChoices: { Shell.allCases.map(\.rawValue) },
        examples: [("bash", "The script for bash. The packages install it for you.")],
        run: { invocation, console in
            try invocation.refuseOperands(after: 1)
            let shell: Shell = try invocation.firstOperand(as: "shell")
            try console.output.print(shell.completionScript)
        })
}
