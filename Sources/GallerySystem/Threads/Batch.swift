/// Processes inputs on a scheduler's threads, and delivers the outputs in input order as they become ready.
///
/// The work stays a bounded distance ahead of the reader, so memory does not grow with the number of inputs.
/// It stops when the batch is released.
package final class Batch<Output: Sendable>: Sendable {
    private struct State {
        var finished: [Int: Output] = [:]
        var delivered: Int = 0
        /// How many inputs there were, once they have run out.
        var total: Int?
        var isCanceled: Bool = false
        /// The task that waits for the next answer.
        var reader: CheckedContinuation<Void, Never>?
        /// The workers that are too far ahead. They hold no thread meanwhile.
        var parked: [Scheduler.Work] = []

        var canAnswer: Bool { isCanceled || finished[delivered] != nil || delivered == total }
    }

    private let state = Monitor(State())
    private let cancellation = Cancellation()
    private let scheduler: Scheduler

    /// Starts work on up to `jobs` inputs at once. `inputs` is advanced by one thread at a time.
    package init<Input: Sendable>(
        _ inputs: some IteratorProtocol<Input>, jobs: Int, lookahead: Int, scheduler: Scheduler = .shared,
        work: @escaping @Sendable (Input, Cancellation) -> Output
    ) {
        self.scheduler = scheduler
        let worker = Worker(
            jobs: jobs, lookahead: max(lookahead, 1), scheduler: scheduler, state: state,
            feed: Monitor((AnyIterator(inputs), 0)), work: { [cancellation] in work($0, cancellation) })
        scheduler.add(worker.takeTurn)
    }

    deinit { cancel() }

    /// Whether `next` would return without waiting.
    package var isReady: Bool { state.read { $0.canAnswer } }

    /// Waits for the next output. Nil means that all have been delivered, or that the batch was canceled.
    package func next() -> Output? {
        while !isReady, scheduler.runNextIfThreadless() {}
        // In a generic type, a key path would be built anew for each output.
        let canAnswer: (State) -> Bool = { $0.canAnswer }
        var parked: Scheduler.Work?
        defer { parked.map(scheduler.add) }
        return state.update(when: canAnswer) { state in
            guard !state.isCanceled, let output = state.finished.removeValue(forKey: state.delivered) else {
                return nil
            }
            state.delivered += 1
            parked = state.parked.popLast()
            return output
        }
    }

    /// Like `next`, but suspends instead of blocking a thread. Throws only `CancellationError`.
    package func nextWhenReady() async throws -> Output? {
        await withTaskCancellationHandler {
            while !isReady, scheduler.runNextIfThreadless() {}
            guard !isReady else { return }
            await withCheckedContinuation { reader in Self.change(state) { $0.reader = reader } }
        } onCancel: {
            cancel()
        }
        try Task.checkCancellation()
        return next()
    }

    private func cancel() {
        cancellation.request()
        Self.change(state) { state in
            state.isCanceled = true
            state.parked = []
        }
    }

    /// Changes the state, and then wakes the reader if there is an answer for it.
    private static func change(_ state: Monitor<State>, _ body: (inout State) -> Void) {
        let reader = state.update { state in
            body(&state)
            return state.reader != nil && state.canAnswer ? state.reader.take() : nil
        }
        reader?.resume()
    }

    /// A worker does not retain the batch, which could otherwise never be released.
    private struct Worker<Input: Sendable>: Sendable {
        let jobs: Int
        let lookahead: Int
        let scheduler: Scheduler
        let state: Monitor<State>
        let feed: Monitor<(inputs: AnyIterator<Input>?, taken: Int)>
        let work: @Sendable (Input) -> Output

        /// Processes one input, then goes to the back of the queue, so a long batch holds up no other call.
        @Sendable func takeTurn() {
            guard let (index, input) = takeInput() else { return }
            // Each of the first inputs brings one more worker, so a short batch starts few threads.
            if index + 1 < jobs { scheduler.add(takeTurn) }
            let output = work(input)
            // Queue the next turn first, so that a reader that has to run the work itself always finds it.
            scheduler.add(takeTurn)
            Batch.change(state) { $0.finished[index] = output }
        }

        /// Nil if the inputs have run out, or if this worker has to wait for the reader.
        private func takeInput() -> (index: Int, input: Input)? {
            feed.update { feed in
                let index = feed.taken
                // Any update wakes the reader, so the usual case only reads.
                let hasRoom: (State) -> Bool = { !$0.isCanceled && index < $0.delivered + lookahead }
                guard state.read(hasRoom) || !park(unless: hasRoom) else { return nil }
                guard let input = feed.inputs?.next() else {
                    feed.inputs = nil
                    Batch.change(state) { $0.total = index }
                    return nil
                }
                feed.taken += 1
                return (index, input)
            }
        }

        /// Parks the worker and returns true, unless the reader has made room since the last check.
        private func park(unless hasRoom: (State) -> Bool) -> Bool {
            state.update { state in
                guard !hasRoom(state) else { return false }
                if !state.isCanceled { state.parked.append(takeTurn) }
                return true
            }
        }
    }
}
