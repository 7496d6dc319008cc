internal import CGalleryShims

/// Runs work in the order of its coming, on a bounded number of threads that last.
package final class WorkQueue: Sendable {
    package typealias Work = @Sendable () -> Void

    /// What all async calls share.
    package static let shared = WorkQueue(limit: Threads.affordable(Int(gb_processor_count())))

    private struct State {
        var limit: Int
        var waiting: ArraySlice<Work> = []
        var threads: Int = 0
        var busy: Int = 0
    }

    private let state: Monitor<State>

    package init(limit: Int) { state = Monitor(State(limit: max(limit, 1))) }

    /// The most threads. It is at least 1.
    package var limit: Int {
        get { state.read { $0.limit } }
        set {
            state.update { $0.limit = max(newValue, 1) }
            addThreads()
        }
    }

    package func add(_ work: @escaping Work) {
        state.update { $0.waiting.append(work) }
        addThreads()
    }

    private func addThreads() {
        let orphans = state.update { state -> ArraySlice<Work> in
            while state.threads < min(state.limit, state.busy + state.waiting.count),
                Threads.start({ self.serve() })
            {
                state.threads += 1
            }
            guard state.threads == 0 else { return [] }
            defer { state.waiting = [] }
            return state.waiting
        }
        // The system gives no thread at all, and blocking the caller is better than never answering.
        for work in orphans { work() }
    }

    private func serve() {
        while let work = take() {
            work()
            state.update { $0.busy -= 1 }
        }
    }

    /// Nil means that this thread is one too many.
    private func take() -> Work? {
        let hasNews: (State) -> Bool = { $0.threads > $0.limit || !$0.waiting.isEmpty }
        return state.update(when: hasNews) { state in
            guard state.threads <= state.limit else {
                state.threads -= 1
                return nil
            }
            state.busy += 1
            // A slice keeps what it has dropped, and work holds its input.
            let work = state.waiting[state.waiting.startIndex]
            let nothing: Work = {}
            state.waiting[state.waiting.startIndex] = nothing
            state.waiting.removeFirst()
            return work
        }
    }
}
