import GallerySystem

/// Shows the count, the rate and the time left, once a run has lasted half a second.
final class ProgressBar: Sendable {
    private struct State {
        var done: Int = 0
        var total: Int?
        var isFinished: Bool = false
    }

    private static let quietMilliseconds: Int = 400
    private static let redrawMilliseconds: Int = 100

    private let line: StatusLine?
    private let state = Monitor(State())

    /// With no status line, it does nothing. `count` finds the total on another thread, only in a long run.
    init(line: StatusLine?, count: @escaping @Sendable () -> Int?) {
        self.line = line
        guard let line else { return }
        // Without a thread to spare, the run goes on with no progress shown.
        _ = Threads.start { [self] in
            let start = ContinuousClock.now
            Threads.sleep(milliseconds: Self.quietMilliseconds)
            if state.read(\.isFinished) { return }
            _ = Threads.start { [state] in
                let total = count()
                state.update { $0.total = total }
            }
            repeat {
                Threads.sleep(milliseconds: Self.redrawMilliseconds)
            } while redraw(line, seconds: (ContinuousClock.now - start) / .seconds(1))
        }
    }

    func advance() { state.update { $0.done += 1 } }

    func finish() {
        state.update { state in
            state.isFinished = true
            line?.show("")
        }
    }

    /// Draws the bar, or returns false if the run has finished.
    private func redraw(_ line: StatusLine, seconds: Double) -> Bool {
        state.update { state in
            guard !state.isFinished else { return false }
            let columns = line.terminal.terminalColumns ?? 80
            line.show(Self.text(done: state.done, total: state.total, seconds: seconds, columns: columns))
            return true
        }
    }

    /// The bar's text. It stays narrower than the terminal, since a line that wraps cannot be rewritten.
    static func text(done: Int, total: Int?, seconds: Double, columns: Int) -> String {
        let rate = Double(done) / seconds
        let speed = "\(rate.rounded(places: rate < 10 ? 1 : 0).compactText)/s"
        guard let total, total >= done, total > 0 else {
            return String("\(done) files  \(speed)".prefix(columns - 1))
        }
        let left = done == 0 ? "" : "  \(clock(Int((Double(total - done) / rate).rounded(.up)))) left"
        let width = min(max(columns - 48, 0), 30)
        let filled = width * done / total
        let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: width - filled)
        return String("\(bar) \(done)/\(total)  \(speed)\(left)".prefix(columns - 1))
    }

    private static func clock(_ seconds: Int) -> String {
        let parts = (seconds >= 3600 ? [seconds / 3600] : []) + [seconds / 60 % 60, seconds % 60]
        return parts.enumerated().map { $0 > 0 && $1 < 10 ? "0\($1)" : "\($1)" }.joined(separator: ":")
    }
}
