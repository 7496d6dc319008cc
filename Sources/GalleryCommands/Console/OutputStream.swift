import GalleryColor
import GallerySystem

/// Buffered output whose failures name the destination.
final class OutputStream {
    private let file: OpenFile
    private let name: String
    private var pending: [UInt8] = []

    /// The status line that shares a terminal with this stream.
    private let statusLine: StatusLine?

    init(file: OpenFile, name: String, statusLine: StatusLine? = nil) {
        self.file = file
        self.name = name
        self.statusLine = file.terminalColumns == nil ? nil : statusLine
    }

    var terminalColumns: Int? { file.terminalColumns }

    func write(_ bytes: some Sequence<UInt8>) throws {
        pending += bytes
        if pending.count >= 1 << 15 { try flush() }
    }

    func write(_ text: String) throws { try write(text.utf8) }

    func print(_ line: String) throws { try write(line + "\n") }

    func flush() throws {
        // With a status line, only whole lines are written, since it would erase an unfinished one.
        let count = statusLine == nil ? pending.count : (pending.lastIndex(of: UInt8(ascii: "\n")) ?? -1) + 1
        func write() throws(SystemError) { try file.writeAll(Array(pending[..<count])) }
        do {
            if let statusLine, count > 0 { try statusLine.lifted(write) } else { try write() }
        } catch {
            throw error.isBrokenPipe
                ? ReaderLeft() as any Error : CommandFailure("cannot write \(name): \(error)")
        }
        pending.removeFirst(count)
    }
}

extension Console {
    /// Gives `body` the file at `path`, which is replaced only if `body` succeeds. Without a path, or with
    /// `-`, it gets standard output.
    func writing(to path: ImagePath?, _ body: (OutputStream) throws -> Void) throws {
        guard let path, path != "-" else { return try body(output) }
        do {
            let replacement = try ReplacementFile(replacing: path)
            HostProcess.removeOnInterrupt(replacement.temporary)
            if let temporary = replacement.temporary { ReplacementFile.removeLeftovers(in: temporary.folder) }
            let stream = OutputStream(file: replacement.file, name: path.forTerminal)
            try body(stream)
            try stream.flush()
            try replacement.commit()
        } catch let error as SystemError {
            throw CommandFailure("cannot write \(path.forTerminal): \(error.cause(writing: path))")
        }
    }
}
