import GalleryColor
import GalleryImaging
import GalleryOptions
import GalleryPreview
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
    "null", letter: "0", help: "Paths in the list end with a NUL byte, as from find -print0.")

private let explain = Option.flag(
    "explain", help: "Say which readers each file went through, and why a fast one gave up.")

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
        options: [
            format, output, RecordOptions.include, RecordOptions.tone, RecordOptions.metadata,
        ] + ThumbnailingOptions.all + [PageOptions.sort, filesFrom, null, explain] + MeasuringOptions.all,
        examples: [
            ("images/", "Show the colors of a folder's images."),
            ("images/ -r -o gallerybg.json", "Save a manifest, with subfolders."),
            ("images/ --include thumbhash,accent -f jsonl", "Add a placeholder hash and an accent color."),
            (
                "images/ --thumbnails 1600w,800w,256x256 --thumbnail-format webp,jpeg --thumbnail-folder small/",
                "Also write two widths and a square crop, in two formats."
            ),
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
    guard invocation.has(ThumbnailingOptions.sizes) == invocation.has(ThumbnailingOptions.folder) else {
        throw UsageError("--thumbnails and --thumbnail-folder go together")
    }
    try invocation.claimStandardInput(
        forOption: invocation[filesFrom] == "-" ? filesFrom : nil, console: console)
    let destination = invocation[output].flatMap { $0 == "-" ? nil : $0 }
    let format = try invocation[format] ?? destination.map(RecordFormat.init(for:)) ?? .table
    let inputs = AnalyzeInputs(
        operands: invocation.operands, isRecursive: invocation.has(MeasuringOptions.recursive),
        formats: invocation.formats,
        list: invocation[filesFrom],
        isZeroTerminated: invocation.has(null), standardInput: console.input)
    var operands = inputs.openOperands()
    var list = try inputs.openList()
    var analyzer = try invocation.makeAnalyzer(console: console, including: invocation.extras)
    try invocation.addRecordOptions(to: &analyzer)
    analyzer.readsCaptureTime = invocation[PageOptions.sort] == .date
    try OutputGuard(invocation, inputs: [invocation[filesFrom]]).check(destination)

    var typed = try destination.map {
        try TypedWords(in: $0, isCSV: format == .csv, readsMetadata: analyzer.includesMetadata)
    }
    let thumbnailFolder = try makeThumbnailFolder(for: analyzer)
    if let thumbnailFolder { operands.isOutput = thumbnailFolder.holds }
    try console.writing(to: destination) { stream in
        let layout = format.layout(
            options: analyzer.options,
            addedFields: addedFields(for: invocation, typed: typed),
            isTerminal: stream.terminalColumns != nil,
            showsSwatches: console.showsSwatches)
        let filesWithWords = format.isManifest ? typed?.filesWithWords ?? [] : []
        var hidden: ArraySlice<ImageInput> = []
        let all = AnyIterator<ImageInput> {
            if let input = hidden.popFirst() { return input }
            guard let input = operands.next() ?? list?.next() else { return nil }
            hidden = filesHidden(by: input, among: filesWithWords)[...]
            return input
        }
        let batch = analyzer.batch(for: all, jobs: invocation.jobs)
        let (count, missing) = try write(
            batch, order: invocation[PageOptions.sort], as: layout, to: stream,
            isLive: inputs.isLive, progress: ProgressBar(line: console.statusLine, count: inputs.count),
            console: console
        ) { analysis in
            analysis.record.tone = invocation[RecordOptions.tone]
            if format.isManifest { typed?.restore(to: &analysis.record) }
            if invocation.has(explain) {
                console.report("\(analysis.record.path.forTerminal): \(analysis.route)")
            }
        }
        thumbnailFolder?.tidy(imageCount: count)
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
    console.report(typed?.losses ?? [])
}

/// Checks the formats and makes the folder first, so that a failure is reported once, not for each picture.
private func makeThumbnailFolder(for analyzer: GalleryAnalyzer) throws -> ThumbnailFolder? {
    for output in analyzer.thumbnails?.formats ?? [] { _ = try ImageEncoder.named(output.format) }
    return try analyzer.thumbnailFolder.map(ThumbnailFolder.init)
}

/// Failed inputs for the `files` in an unreadable folder, so that each gets a record and keeps its caption.
private func filesHidden(by input: ImageInput, among files: [ImagePath]) -> [ImageInput] {
    guard case .failed(let folder, let error) = input, let current = try? FileSystem.resolved(".") else {
        return []
    }
    let parts = current.appending(folder).parts
    let hidden = files.filter { current.appending($0.folder).parts.starts(with: parts) }
    return NaturalOrder.sorted(hidden) { $0 }.map { .failed($0, error) }
}

/// The fields that follow the extra ones, in output order. `typed` is nil unless the output is a file.
private func addedFields(for invocation: Invocation, typed: TypedWords?) -> [RecordField] {
    let hasMetadata = invocation.has(RecordOptions.metadata)
    var fields: [RecordField] = []
    if invocation.has(RecordOptions.tone) { fields += RecordField.toned }
    // A column of empty titles would hide every caption, so it is there only if it is needed.
    var typedNames = Set(typed?.fields.map(\.rawValue) ?? [])
    if typedNames.contains("title") { typedNames.insert("alt") }
    fields += (RecordField.authored + RecordField.metadata).filter {
        hasMetadata || typedNames.contains($0.name)
    }
    if invocation.has(ThumbnailingOptions.sizes) { fields.append(RecordField.thumbnails) }
    if let typed, hasMetadata || (typed.hasMarks && !typedNames.isEmpty) { fields.append(RecordField.copied) }
    return fields
}

private let recordsOfALongRun: Int = 256

/// Writes each record as it is ready. Returns how many there were, and how many of their files are missing.
private func write(
    _ batch: Batch<Analysis>, order: PictureOrder?, as layout: any RecordLayout,
    to stream: OutputStream,
    isLive: Bool, progress: ProgressBar, console: Console, completing complete: (inout Analysis) -> Void
) throws -> (count: Int, missing: Int) {
    defer { progress.finish() }
    var count = 0
    var missing = 0
    func next() -> Analysis? {
        guard let analysis = batch.next() else { return nil }
        progress.advance()
        return analysis
    }
    // Sorting has to wait for every record.
    var sorted = order?.sorted(Array(AnyIterator(next))) { ($0.record, $0.taken) }[...]
    while var analysis = order == nil ? next() : sorted?.popFirst() {
        complete(&analysis)
        let record = analysis.record
        try stream.write((count == 0 ? layout.opening : "") + layout.text(for: record, isFirst: count == 0))
        console.reportProblems(of: record)
        count += 1
        if record.error?.code == .notFound { missing += 1 }
        // Whoever feeds paths may be waiting for this answer before sending the next.
        guard !batch.isReady else { continue }
        try stream.flush()
        // Waking to write each record would take a fifth of a long run over tiny files, so let some gather.
        if !isLive, count > recordsOfALongRun { Threads.sleep(milliseconds: 1) }
    }
    return (count, missing)
}
