internal import CGalleryShims

/// Runs work in first-in, first-out order, on a bounded pool of long-lived threads.
///
/// It has its own threads because decoding blocks, which Swift's cooperative threads must not do.
package final class Scheduler: Sendable {
    package typealias Work = @Sendable () -> Void

    /// The scheduler that all batches and async calls of the process share.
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
            // A slice retains its removed elements, and work retains its input, so the slot is set to nil.
            return waiting[waiting.startIndex].take()
        }
    }

    private let state: Monitor<State>

    package init(limit: Int) { state = Monitor(State(limit: limit)) }

    /// The maximum number of threads.
    package var limit: Int {
        get { state.read { $0.limit } }
        set { change { $0.limit = newValue } }
    }

    package func add(_ work: @escaping Work) { change { $0.waiting.append(work) } }

    /// Runs the next piece of work on the caller's thread if the pool has no threads. Returns whether it did.
    ///
    /// Callers do this before they wait, so that a process that cannot start a thread still gets results.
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

    /// Waits for work. Returns nil if the pool is over its limit, and this thread should exit.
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
