import GalleryColor
import GalleryImaging

/// A command's streams. Results go to `output`, and everything else to standard error.
final class Console {
    let input: OpenFile
    let output: OutputStream
    /// Whether `output` is a terminal that wants color.
    let showsSwatches: Bool
    /// Whether something has been reported that makes the exit status 1.
    private(set) var hasFailed: Bool = false

    private let errors: OpenFile

    init(input: OpenFile, output: OpenFile, errors: OpenFile, variable: (String) -> String?) {
        (self.input, self.errors) = (input, errors)
        self.output = OutputStream(file: output, name: "standard output")
        let wantsColor = (variable("NO_COLOR") ?? "").isEmpty && variable("TERM") != "dumb"
        showsSwatches = wantsColor && output.terminalColumns != nil
    }

    static func standard() -> Console {
        Console(
            input: .standardInput, output: .standardOutput, errors: .standardError,
            variable: HostProcess.variable)
    }

    /// Writes a line to standard error, after the results so far.
    func note(_ line: String) {
        // A failed flush keeps its bytes, so the next write reports it.
        try? output.flush()
        try? errors.writeAll(Array((line.forTerminal + "\n").utf8))
    }

    func report(_ message: String) { note("\(Program.name): \(message)") }

    func fail(_ message: String) {
        hasFailed = true
        report(message)
    }

    /// Reports whatever is wrong or doubtful about an image.
    func reportProblems(of record: ImageRecord) {
        if let error = record.error { fail("\(record.path.forTerminal): \(error.message)") }
        for warning in record.warnings { report("\(record.path.forTerminal): warning: \(warning)") }
        if record.status == .partial { hasFailed = true }
    }
}
