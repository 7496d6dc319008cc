import GalleryColor
import GalleryImaging

private let format = Option<RecordFormat>.choice(
    "format", letter: "f", "FORMAT", help: "What to write (default: table, or what the extension of -o says)."
)
private let output = Option.file(
    "output", letter: "o", help: "Write to this file, and replace it in one step.")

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
        options: [format, output] + MeasuringOptions.all,
        examples: [
            ("images/", "Show the colors of a folder's images."),
            ("images/ -r -o gallerybg.json", "Save a manifest, with subfolders."),
            ("images/ --method linear --format jsonl", "Average in linear light, one record a line."),
        ],
        run: runAnalyze)
}

private func runAnalyze(_ invocation: Invocation, console: Console) throws {
    guard !invocation.operands.isEmpty else { throw UsageError("name at least one image or folder") }
    try invocation.checkStandardInput(isUsedByOption: false)
    let destination = invocation[output].flatMap { $0 == "-" ? nil : $0 }
    let format = try invocation[format] ?? destination.map(RecordFormat.init(for:)) ?? .table
    let analyzer = try invocation.makeAnalyzer(console: console)
    let layout = format.layout(
        options: analyzer.options, showsSwatches: console.showsSwatches && destination == nil)
    let operands = OperandInputs(
        invocation.operands, isRecursive: invocation.has(MeasuringOptions.recursive),
        standardInput: console.input)

    try console.writing(to: destination) { stream in
        let pool = analyzer.pool(for: operands, jobs: invocation.jobs)
        var isFirst = true
        while let record = pool.next() {
            try stream.write((isFirst ? layout.opening : "") + layout.text(for: record, isFirst: isFirst))
            isFirst = false
            console.reportProblems(of: record)
            // Whoever feeds paths may be waiting for this answer before sending the next.
            if !pool.isReady { try stream.flush() }
        }
        operands.reportFindings(to: console)
        // Finding nothing at all must not replace a good manifest with an empty one.
        if isFirst, console.hasFailed { throw AlreadyReported() }
        try stream.write((isFirst ? layout.opening : "") + layout.closing)
    }
}
