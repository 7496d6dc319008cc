import GallerySystem

/// A line at the bottom of the terminal that is rewritten in place, and gets out of the way of other output.
final class StatusLine: Sendable {
    private static let erase: String = "\r\u{1b}[K"

    let terminal: OpenFile
    private let shown = Monitor("")

    init(terminal: OpenFile) { self.terminal = terminal }

    /// Replaces the line. Empty text removes it.
    func show(_ text: String) {
        shown.update { shown in
            if text != shown { write(Self.erase + text) }
            shown = text
        }
    }

    /// Erases the status line, runs `body`, which writes whole lines to the terminal, and draws it again.
    func lifted(_ body: () throws(SystemError) -> Void) throws(SystemError) {
        try shown.update { shown throws(SystemError) in
            if !shown.isEmpty { write(Self.erase) }
            try body()
            write(shown)
        }
    }

    private func write(_ text: String) { try? terminal.writeAll(Array(text.utf8)) }
}
