import GalleryColor
import GalleryImaging
import GallerySystem

/// The paths that a file lists, read as needed. Each gets exactly one record, so a folder is not scanned.
struct PathList: IteratorProtocol, Sequence {
    private let name: String
    private let isZeroTerminated: Bool
    private let failure = Monitor<String?>(nil)
    private var lines: LineReader?

    init(path: ImagePath, isZeroTerminated: Bool, standardInput: OpenFile) throws(CommandFailure) {
        name = path == "-" ? "standard input" : path.forTerminal
        self.isZeroTerminated = isZeroTerminated
        do {
            lines = LineReader(
                file: path == "-" ? standardInput : try OpenFile(reading: path),
                isZeroTerminated: isZeroTerminated)
        } catch {
            throw CommandFailure("\(name): \(error)")
        }
    }

    mutating func next() -> ImageInput? {
        do {
            guard let line = try lines?.next() else { return nil }
            guard !line.isEmpty else {
                return .failed("", ImageError(.notFound, "the list has an empty entry"))
            }
            return .file(isZeroTerminated ? ImagePath(bytes: line) : Self.path(onLine: line))
        } catch {
            let advice =
                error is CommandFailure && !isZeroTerminated
                ? "; --null reads a list that zero bytes separate" : ""
            failure.update { $0 = "\(name): \(error)\(advice)" }
            lines = nil
            return nil
        }
    }

    /// Throws if this iterator, or a copy of it, stopped before the end of the list.
    func checkWasReadWhole() throws(CommandFailure) {
        if let message = failure.read({ $0 }) { throw CommandFailure(message) }
    }

    /// The path on a line, without the spaces that editors leave or the quotes that Windows adds. If a file's
    /// name really has them, they stay.
    private static func path(onLine line: [UInt8]) -> ImagePath {
        var bare = line.drop { $0 <= 0x20 }.dropLast(line.reversed().prefix { $0 <= 0x20 }.count)
        if bare.count > 2, bare.first == UInt8(ascii: "\""), bare.last == bare.first {
            bare = bare.dropFirst().dropLast()
        }
        let literal = ImagePath(bytes: line)
        guard bare.count < line.count, FileSystem.kind(of: literal) == nil,
            FileSystem.kind(of: ImagePath(bytes: bare)) != nil
        else { return literal }
        return ImagePath(bytes: bare)
    }
}
