internal import CGalleryShims

/// Runs work in the order of its coming, on a bounded number of threads that last.
///
/// They are threads of its own, since decoding blocks, and Swift's own threads must not.
package final class Scheduler: Sendable {
    package typealias Work = @Sendable () -> Void

    /// What all batches and async calls of the process share.
    package static let shared = Scheduler(limit: max(Threads.affordable(Int(gb_processor_count())), 1))

    private struct State {
        var limit: Int
        var threads: Int = 0
        var busyThreads: Int = 0
        var waiting: ArraySlice<Work?> = []

        var lacksThread: Bool { threads < min(limit, busyThreads + waiting.count) }

        mutating func takeWork() -> Work? {
            guard !waiting.isEmpty else { return nil }
            defer { waiting.removeFirst() }
            // A slice keeps what it has dropped, and work holds on to its input, so the place is emptied.
            return waiting[waiting.startIndex].take()
        }
    }

    private let state: Monitor<State>

    package init(limit: Int) { state = Monitor(State(limit: limit)) }

    /// The most threads.
    package var limit: Int {
        get { state.read { $0.limit } }
        set { change { $0.limit = newValue } }
    }

    package func add(_ work: @escaping Work) { change { $0.waiting.append(work) } }

    /// Runs the next piece of work on the caller's thread if there is no other, and says whether it did.
    ///
    /// Whoever waits for work calls this first, so that a process that can start no thread still gets its answers.
    func runNextIfThreadless() -> Bool {
        let work = state.update { $0.threads == 0 ? $0.takeWork() : nil }
        work?()
        return work != nil
    }

    /// Changes the state, and starts the threads that are then needed, as far as the system gives them.
    private func change(_ body: (inout State) -> Void) {
        state.update { state in
            body(&state)
            while state.lacksThread, Threads.start({ self.serve() }) { state.threads += 1 }
        }
    }

    private func serve() {
        while let work = waitForWork() {
            work()
            state.update { $0.busyThreads -= 1 }
        }
    }

    /// Nil means that this thread is one too many.
    private func waitForWork() -> Work? {
        let hasNews: (State) -> Bool = { $0.threads > $0.limit || !$0.waiting.isEmpty }
        return state.update(when: hasNews) { state in
            guard state.threads <= state.limit else {
                state.threads -= 1
                return nil
            }
            state.busyThreads += 1
            return state.takeWork()
        }
    }
}
