/// Works through inputs on several threads, and gives the outputs in input order as soon as each is ready.
///
/// Workers stay a bounded distance ahead of the reader, so memory does not grow with the number of inputs.
/// They are threads of their own, because decoding blocks, and so may the source of the inputs. The pool goes
/// on with as many as it can get, and with none, the reader does the work. Given a queue, they take turns on its threads.
package final class OrderedPool<Output: Sendable>: Sendable {
    fileprivate struct State {
        var finished: [Int: Output] = [:]
        var delivered: Int = 0
        /// How many inputs there were, once they have run out.
        var total: Int?
        var isCanceled: Bool = false
        /// What to call, once, when there is an answer.
        var observer: (@Sendable () -> Void)?

        /// Workers of a queue that are too far ahead. They hold no thread meanwhile.
        var parked: [@Sendable () -> Void] = []

        var canAnswer: Bool { isCanceled || finished[delivered] != nil || delivered == total }
    }

    private let state = Monitor(State())
    private let cancellation = Cancellation()
    /// Works on the next input, if no thread could be started.
    private let workInPlace: (@Sendable () -> Void)?

    /// Starts the work. `inputs` is advanced by one thread at a time.
    package init<Input: Sendable>(
        jobs: Int, inputs: some IteratorProtocol<Input>, lookahead: Int, queue: WorkQueue? = nil,
        work: @escaping @Sendable (Input, Cancellation) -> Output
    ) {
        let worker = Worker(
            jobs: queue == nil ? Threads.affordable(max(jobs, 1)) : max(jobs, 1),
            lookahead: max(lookahead, 1), queue: queue,
            feed: Monitor((AnyIterator(inputs), 0)), state: state,
            work: { [cancellation] in work($0, cancellation) })
        if worker.jobs > 0, worker.start() {
            workInPlace = nil
        } else {
            workInPlace = { _ = worker.workOnNext(addsWorkers: false) }
        }
    }

    deinit { cancel() }

    /// Whether `next` would return without waiting.
    package var isReady: Bool { state.read { $0.canAnswer } }

    /// Calls `observer` on some thread as soon as `next` need not wait for a worker.
    package func whenReady(_ observer: @escaping @Sendable () -> Void) {
        guard workInPlace == nil else { return observer() }
        Self.change(state) { $0.observer = observer }
    }

    /// Waits for the next output. Nil means that all have been delivered, or that the pool was canceled.
    package func next() -> Output? {
        workInPlace?()
        // In a generic type, a key path would be built anew for each output.
        let canAnswer: (State) -> Bool = { $0.canAnswer }
        var resume: (@Sendable () -> Void)?
        defer { resume?() }
        return state.update(when: canAnswer) { state in
            guard !state.isCanceled, let output = state.finished.removeValue(forKey: state.delivered) else {
                return nil
            }
            state.delivered += 1
            resume = state.parked.popLast()
            return output
        }
    }

    package func cancel() {
        cancellation.request()
        Self.change(state) { state in
            state.isCanceled = true
            state.parked = []
        }
    }

    /// Changes the state, and then calls the observer if there is an answer for it.
    private static func change(_ state: Monitor<State>, _ body: (inout State) -> Void) {
        let observer = state.update { state in
            body(&state)
            return state.observer != nil && state.canAnswer ? state.observer.take() : nil
        }
        observer?()
    }

    private struct Worker<Input: Sendable>: Sendable {
        let jobs: Int
        let lookahead: Int
        let queue: WorkQueue?
        let feed: Monitor<(inputs: AnyIterator<Input>?, taken: Int)>
        let state: Monitor<State>
        let work: @Sendable (Input) -> Output

        func start() -> Bool {
            guard let queue else {
                return Threads.start { while workOnNext(addsWorkers: true) {} }
            }
            // After each input it goes to the back, so that a long batch holds up no other call.
            queue.add { if workOnNext(addsWorkers: true) { _ = start() } }
            return true
        }

        /// Returns false if there is no next input.
        func workOnNext(addsWorkers: Bool) -> Bool {
            guard let (index, input) = take() else { return false }
            // Each of the first inputs brings one more worker, so a short batch starts few threads.
            if addsWorkers, index + 1 < jobs { _ = start() }
            let output = work(input)
            OrderedPool.change(state) { $0.finished[index] = output }
            return true
        }

        private func take() -> (Int, Input)? {
            feed.update { feed in
                let index = feed.taken
                let hasRoom: (State) -> Bool = { $0.isCanceled || index < $0.delivered + lookahead }
                let isParked =
                    queue != nil
                    && state.update { state in
                        if !hasRoom(state) { state.parked.append { _ = start() } }
                        return !hasRoom(state)
                    }
                guard !isParked else { return nil }
                guard !state.update(when: hasRoom, { $0.isCanceled }), let input = feed.inputs?.next() else {
                    feed.inputs = nil
                    OrderedPool.change(state) { $0.total = index }
                    return nil
                }
                feed.taken += 1
                return (index, input)
            }
        }
    }
}

extension OrderedPool {
    /// The next output, without blocking a thread that other tasks need. Throws only `CancellationError`.
    package func nextWhenReady() async throws -> Output? {
        if !isReady {
            await withTaskCancellationHandler {
                await withCheckedContinuation { continuation in whenReady { continuation.resume() } }
            } onCancel: {
                cancel()
            }
        }
        if Task.isCancelled {
            cancel()
            throw CancellationError()
        }
        return next()
    }
}
