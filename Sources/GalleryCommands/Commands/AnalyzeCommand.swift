import GalleryColor
import GalleryImaging
import GalleryOptions
import GalleryRecords
import GallerySystem

private let format = Option<RecordFormat>.choice(
    "format", letter: "f", "FORMAT", help: "What to write (default: table, or what the extension of -o says)."
)
private let output = Option.file(
    "output", letter: "o", help: "Write to this file, and replace it in one step.")

private let filesFrom = Option.file(
    "files-from", help: "Also read the files that FILE lists, one a line. - is standard input.")
private let null = Option.flag(
    "null", letter: "0", help: "Zero bytes separate the list, as from find -print0.")

extension Command {
    static let analyze = Command(
        name: "analyze", summary: "Find the color of each image.", synopsis: "PATH... [OPTIONS]",
        details: [
            """
            The color is the mean of the picture as a color-managed browser shows it, with each pixel weighted by \
            its alpha. A PATH is an image, a folder, or - for an image on standard input. A file that cannot be \
            read gets an error record, and the others still get their colors.
            """
        ],
        options: [format, output, RecordOptions.include, RecordOptions.tone, filesFrom, null]
            + MeasuringOptions.all,
        examples: [
            ("images/", "Show the colors of a folder's images."),
            ("images/ -r -o gallerybg.json", "Save a manifest, with subfolders."),
            ("images/ --include thumbhash,accent -f jsonl", "Add a placeholder hash and an accent color."),
            ("images/ --method linear --format jsonl", "Average in linear light, one record a line."),
            ("images/ --ignore '#fff' --palette 4", "Main colors of product shots, without the white."),
            ("--files-from list.txt --cache colors.db -o colors.csv", "A large job that can resume."),
        ],
        run: runAnalyze)
}

private func runAnalyze(_ invocation: Invocation, console: Console) throws {
    guard !invocation.operands.isEmpty || invocation.has(filesFrom) else {
        throw UsageError("name at least one image or folder")
    }
    guard invocation.has(filesFrom) || !invocation.has(null) else {
        throw UsageError("--null goes with --files-from")
    }
    try invocation.claimStandardInput(
        forOption: invocation[filesFrom] == "-" ? filesFrom : nil, console: console)
    let destination = invocation[output].flatMap { $0 == "-" ? nil : $0 }
    let format = try invocation[format] ?? destination.map(RecordFormat.init(for:)) ?? .table
    let batch = Batch(
        operands: invocation.operands, isRecursive: invocation.has(MeasuringOptions.recursive),
        list: invocation[filesFrom],
        isZeroTerminated: invocation.has(null), standardInput: console.input)
    var operands = batch.openOperands()
    var list = try batch.openList()
    let analyzer = try invocation.makeAnalyzer(
        console: console, including: invocation.extras)
    try OutputGuard(invocation, inputs: [invocation[filesFrom]]).check(destination)

    try console.writing(to: destination) { stream in
        let layout = format.layout(
            options: analyzer.options, isToned: invocation.has(RecordOptions.tone),
            isTerminal: stream.terminalColumns != nil,
            showsSwatches: console.showsSwatches)
        let pool = analyzer.pool(for: AnyIterator { operands.next() ?? list?.next() }, jobs: invocation.jobs)
        let (count, missing) = try write(
            pool, tone: invocation[RecordOptions.tone], as: layout, to: stream,
            progress: ProgressBar(line: console.statusLine, count: batch.count),
            console: console)
        operands.reportFindings(to: console)
        try list?.checkWasReadWhole()
        // A mistyped folder must not replace a good manifest with an empty one.
        if count == missing, console.hasFailed {
            if let destination, FileSystem.kind(of: destination) == .regular {
                throw CommandFailure("found no image, so \(destination.forTerminal) was left as it was")
            }
            if count == 0 { throw AlreadyReported() }
        } else if count == 0 {
            console.report("warning: the list names no file")
        }
        try stream.write((count == 0 ? layout.opening : "") + layout.closing)
    }
}

/// Writes each record as it is ready, and returns how many there were, and how many of those files do not exist.
private func write(
    _ pool: OrderedPool<ImageRecord>, tone: BackgroundTone?, as layout: any RecordLayout,
    to stream: OutputStream,
    progress: ProgressBar, console: Console
) throws -> (count: Int, missing: Int) {
    defer { progress.finish() }
    var count = 0
    var missing = 0
    while var record = pool.next() {
        record.tone = tone
        try stream.write((count == 0 ? layout.opening : "") + layout.text(for: record, isFirst: count == 0))
        console.reportProblems(of: record)
        progress.advance()
        count += 1
        if record.error?.code == .notFound { missing += 1 }
        // Whoever feeds paths may be waiting for this answer before sending the next.
        if !pool.isReady { try stream.flush() }
    }
    return (count, missing)
}

/// Where a run's images come from.
private struct Batch {
    let operands: [ImagePath]
    let isRecursive: Bool
    let list: ImagePath?
    let isZeroTerminated: Bool
    let standardInput: OpenFile

    func openOperands() -> OperandInputs {
        OperandInputs(operands, isRecursive: isRecursive, standardInput: standardInput)
    }

    func openList() throws -> PathList? {
        try list.map {
            try PathList(path: $0, isZeroTerminated: isZeroTerminated, standardInput: standardInput)
        }
    }

    /// Goes through the inputs a second time. Nil if some can be read only once.
    @Sendable func count() -> Int? {
        guard !operands.contains("-"), list.map({ $0 != "-" && FileSystem.kind(of: $0) == .regular }) ?? true
        else { return nil }
        return openOperands().count { _ in true } + ((try? openList())?.count { _ in true } ?? 0)
    }
}
