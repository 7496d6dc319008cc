import GalleryColor
import GalleryImaging
import GalleryOptions
import GallerySystem

/// The images that operands stand for, in order: a folder's images, a named file, or standard input for `-`.
struct OperandInputs: IteratorProtocol, Sequence {
    /// What the folders held besides images. Worker threads fill it in.
    struct Findings {
        var emptyFolders: [ImagePath] = []
        var passedOver: [String: Int] = [:]
        var siteThumbnails: Int = 0
    }

    /// Whether the run itself writes a file. Such files are skipped in folders.
    var isOutput: @Sendable (ImagePath) -> Bool = { _ in false }

    private let isRecursive: Bool
    private let formats: Set<String>?
    private let standardInput: OpenFile
    private let findings = Monitor(Findings())
    private var operands: ArraySlice<ImagePath>
    private var current: (folder: ImagePath, scan: FolderScan, isEmpty: Bool)?

    init(_ operands: [ImagePath], isRecursive: Bool, formats: Set<String>?, standardInput: OpenFile) {
        self.formats = formats
        self.operands = operands[...]
        self.isRecursive = isRecursive
        self.standardInput = standardInput
    }

    mutating func next() -> ImageInput? {
        while true {
            if let input = current?.scan.nextInput() {
                if isOutput(input.path) { continue }
                current?.isEmpty = false
                return input
            }
            if let done = current.take() {
                findings.update { findings in
                    if done.isEmpty { findings.emptyFolders.append(done.folder) }
                    findings.passedOver.merge(done.scan.passedOver, uniquingKeysWith: +)
                    findings.siteThumbnails += done.scan.siteThumbnails
                }
            }
            guard let operand = operands.popFirst() else { return nil }
            if operand == .unnamed { return .named(readStandardInput()) }
            guard FileSystem.kind(of: operand) == .folder else { return .named(.file(operand)) }
            current = (operand, FolderScan(operand, recursive: isRecursive, formats: formats), true)
        }
    }

    /// Reports what the folders held besides images. Call it once this iterator, or a copy, has finished.
    func reportFindings(to console: Console) {
        let findings = findings.read { $0 }
        let count = findings.passedOver.values.reduce(0, +)
        if count > 0 {
            let kinds = findings.passedOver.sorted { $0.key < $1.key }.map { "\($0.value) \($0.key)" }
            let files = count == 1 ? "1 file in a format that is" : "\(count) files in formats that are"
            console.report("passed over \(files) not read: \(kinds.joined(separator: ", ")); see --formats")
        }
        if findings.siteThumbnails > 0 {
            console.report(
                "passed over the thumbnails in a gallerybg site (files: \(findings.siteThumbnails))")
        }
        for folder in findings.emptyFolders {
            let hasDeeperImages =
                !isRecursive && FolderScan(folder, recursive: true, formats: formats).contains { _ in true }
            console.fail(
                "\(folder.forTerminal): no images in this folder\(hasDeeperImages ? "; --recursive finds those in its subfolders" : "")"
            )
        }
    }

    /// An image on standard input is held whole, since decoders seek.
    private func readStandardInput() -> ImageInput {
        do {
            return .bytes(try standardInput.readAll())
        } catch {
            return .failed(
                .unnamed, ImageError(error == .tooLarge ? .tooLarge : .unreadable, error.description))
        }
    }
}

extension Invocation {
    /// Standard input can be read only once, so it may serve as one operand or one option's value.
    /// Waiting for a terminal would look like a hang, so that is announced.
    func claimStandardInput(forOption option: (any AnyOption)? = nil, console: Console) throws(UsageError) {
        let uses = operands.count { $0 == .unnamed } + (option == nil ? 0 : 1)
        guard uses <= 1 else {
            throw UsageError("'-' is given twice, but standard input can be read only once")
        }
        guard uses == 1, console.input.terminalColumns != nil else { return }
        let wanted = option.map { "lines for --\($0.form.name)" } ?? "an image"
        console.report("waiting for \(wanted) on standard input, which is a terminal; Ctrl-D ends it")
    }
}
