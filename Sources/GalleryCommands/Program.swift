import GalleryColor
import GalleryOptions
import GalleryPreview
import GallerySystem

/// The command-line tool as a whole: picks the command, and turns how it ended into an exit status.
package enum Program {
    static let name: String = "gallerybg"
    static let version: String = Release.version
    static let summary: String =
        "Finds each image's color, and the background between the pages of a gallery."

    static let commands: [Command] = [
        .analyze, .at, .preview, .script, .strip, .animate, .formats, .completions, .help,
    ]

    package static func main() -> Never {
        HostProcess.prepare()
        HostProcess.end(
            status: run(HostProcess.arguments.map(Argument.init(bytes:)), console: .standard()).rawValue)
    }

    static func run(_ arguments: [Argument], console: Console) -> ExitStatus {
        defer { console.finish() }
        do {
            try dispatch(arguments, console: console)
            try console.output.flush()
        } catch let error as UsageError {
            console.report(error.message)
            let topic = commands.first { $0.name == arguments.first?.description }.map { " " + $0.name } ?? ""
            console.note("Run '\(name) help\(topic)' for usage and examples.")
            return .usage
        } catch is ReaderLeft {
            // The output pipe was closed, as by `head`, which is not a failure.
        } catch let error as GalleryFailure {
            error.lines.forEach(console.fail)
        } catch is AlreadyReported {
            return .failure
        } catch {
            console.fail("\(error)")
        }
        console.reportGallery()
        return console.hasFailed ? .failure : .success
    }

    static func command(named name: String) throws(UsageError) -> Command {
        if let command = commands.first(where: { $0.name == name }) { return command }
        let advice =
            FileSystem.kind(of: ImagePath(name)) == nil
            ? Suggestion.advice(for: name, among: commands.map(\.name) + ["--help", "--version"])
            : "; did you mean '\(Self.name) analyze \(name)'?"
        throw UsageError("unknown command '\(name)'\(advice)")
    }

    private static func dispatch(_ arguments: [Argument], console: Console) throws {
        switch arguments.first?.description {
        case nil:
            for line in HelpText.overview.split(separator: "\n", omittingEmptySubsequences: false) {
                console.note(String(line))
            }
            throw UsageError("no command was given")
        case "--version", "-V":
            try console.output.print("\(name) \(version)")
        case "--help", "-h":
            try console.output.print(HelpText.overview)
        case let name?:
            let command = try command(named: name)
            guard let invocation = try Invocation(parsing: arguments.dropFirst(), options: command.options)
            else {
                return try console.output.print(HelpText.page(for: command))
            }
            try command.run(invocation, console)
        }
    }
}
