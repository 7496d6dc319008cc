import Dispatch

/// Works through inputs on several threads, and gives the outputs in input order as soon as each is ready.
///
/// Workers stay a bounded distance ahead of the reader, so memory does not grow with the number of inputs.
/// They are threads of their own, because decoding blocks, and so may the source of the inputs.
package final class OrderedPool<Output: Sendable>: Sendable {
    fileprivate struct State {
        var finished: [Int: Output] = [:]
        var delivered: Int = 0
        /// How many inputs there were, once they have run out.
        var total: Int?
        var isCanceled: Bool = false

        var canAnswer: Bool { isCanceled || finished[delivered] != nil || delivered == total }
    }

    private let state = Monitor(State())
    private let cancellation = Cancellation()

    /// Starts the work. `inputs` is advanced by one thread at a time.
    package init<Input: Sendable>(
        jobs: Int, inputs: some IteratorProtocol<Input>, lookahead: Int,
        work: @escaping @Sendable (Input, Cancellation) -> Output
    ) {
        let worker = Worker(
            jobs: max(jobs, 1), lookahead: max(lookahead, 1), feed: Monitor((AnyIterator(inputs), 0)),
            state: state,
            work: { [cancellation] in work($0, cancellation) })
        worker.start()
    }

    deinit { cancel() }

    /// Whether `next` would return without waiting.
    package var isReady: Bool { state.read { $0.canAnswer } }

    /// Waits for the next output. Nil means that all have been delivered, or that the pool was canceled.
    package func next() -> Output? {
        // In a generic type, a key path would be built anew for each output.
        let canAnswer: (State) -> Bool = { $0.canAnswer }
        return state.update(when: canAnswer) { state in
            guard !state.isCanceled, let output = state.finished.removeValue(forKey: state.delivered) else {
                return nil
            }
            state.delivered += 1
            return output
        }
    }

    package func cancel() {
        cancellation.request()
        state.update { $0.isCanceled = true }
    }

    private struct Worker<Input: Sendable>: Sendable {
        let jobs: Int
        let lookahead: Int
        let feed: Monitor<(inputs: AnyIterator<Input>?, taken: Int)>
        let state: Monitor<State>
        let work: @Sendable (Input) -> Output

        func start() { DispatchQueue(label: "gallerybg.worker").async { run() } }

        private func run() {
            while let (index, input) = take() {
                // Each of the first inputs brings one more worker, so a short batch starts few threads.
                if index + 1 < jobs { start() }
                let output = work(input)
                state.update { $0.finished[index] = output }
            }
        }

        private func take() -> (Int, Input)? {
            feed.update { feed in
                let index = feed.taken
                let hasRoom: (State) -> Bool = { $0.isCanceled || index < $0.delivered + lookahead }
                guard !state.update(when: hasRoom, { $0.isCanceled }), let input = feed.inputs?.next() else {
                    feed.inputs = nil
                    state.update { $0.total = index }
                    return nil
                }
                feed.taken += 1
                return (index, input)
            }
        }
    }
}
