import GalleryColor
import GalleryImaging
import GalleryPreview
import GalleryRecords
import GallerySystem

/// A command's streams. Results go to `output`, and everything else to standard error.
final class Console {
    let input: OpenFile
    let output: OutputStream
    /// Whether `output` is a terminal that wants color.
    let showsSwatches: Bool
    /// Whether something has been reported that makes the exit status 1.
    private(set) var hasFailed: Bool = false

    /// Where progress shows, if standard error is a terminal.
    let statusLine: StatusLine?
    /// The command's cache, which `finish` closes.
    private var cache: ResultCache?
    /// The command's gallery, and the progress of the work on it.
    private var gallery: Gallery?
    private var progress: ProgressBar?

    private let errors: OutputStream

    init(input: OpenFile, output: OpenFile, errors: OpenFile, variable: (String) -> String?) {
        let isCapable = variable("TERM") != "dumb"
        self.input = input
        statusLine = isCapable && errors.terminalColumns != nil ? StatusLine(terminal: errors) : nil
        self.output = OutputStream(file: output, name: "standard output", statusLine: statusLine)
        self.errors = OutputStream(file: errors, name: "standard error", statusLine: statusLine)
        showsSwatches = isCapable && (variable("NO_COLOR") ?? "").isEmpty && output.terminalColumns != nil
    }

    static func standard() -> Console {
        Console(
            input: .standardInput, output: .standardOutput, errors: .standardError,
            variable: HostProcess.variable)
    }

    /// Writes a line to standard error, after the results so far.
    func note(_ line: String) {
        reportGallery()
        // A failed flush keeps its bytes, so the next write reports it.
        try? output.flush()
        try? errors.print(line.forTerminal)
        try? errors.flush()
    }

    func report(_ message: String) { note("\(Program.name): \(message)") }

    func fail(_ message: String) {
        hasFailed = true
        report(message)
    }

    func report(_ notices: [Notice]) {
        for notice in notices {
            switch notice {
            case .remark(let text): report(text)
            case .failure(let text): fail(text)
            case .problems(let record): reportProblems(of: record)
            }
        }
    }

    /// Shows the progress of the work on a gallery, and its notices as they come.
    func follow(_ gallery: Gallery) {
        self.gallery = gallery
        gallery.onProgress = { [unowned self] done, total in
            if done == 0 { progress = ProgressBar(line: statusLine) { total } } else { progress?.advance() }
            if done == total { progress.take()?.finish() }
            reportGallery()
        }
    }

    /// Reports the gallery's latest notices, which come before anything that is said after them.
    func reportGallery() { report(gallery?.takeNotices() ?? []) }

    /// Opens the command's cache. If it cannot be made or opened, the run goes on with a warning.
    func openCache(at path: ImagePath) throws(ResultCache.Failure) -> ResultCache? {
        do {
            cache = try ResultCache(path: path, groupsWrites: true)
        } catch {
            guard error.isAboutAccess else { throw error }
            report("warning: \(error)")
        }
        return cache
    }

    /// Clears the progress, closes the cache, and reports any trouble that it had along the way.
    func finish() {
        progress.take()?.finish()
        if let failure = cache.take()?.close() { report("warning: \(failure)") }
    }

    /// The command-line advice to append to an error's message, since the library knows nothing of options.
    private static func advice(for error: ImageError) -> String {
        switch error.cause {
        case .pastPixelLimit: "; --max-pixels raises it"
        case .notARegularFile: "; pipe an image to - instead"
        case nil: ""
        }
    }

    /// Reports whatever is wrong or doubtful about an image.
    func reportProblems(of record: ImageRecord) {
        if let error = record.error {
            fail("\(record.path.forTerminal): \(error.message)\(Self.advice(for: error))")
        }
        for warning in record.warnings { report("\(record.path.forTerminal): warning: \(warning)") }
        if record.status == .partial { hasFailed = true }
    }
}
