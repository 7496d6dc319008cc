/// The memory that all jobs in the process share for decoders that hold a whole image.
final class MemoryBudget: Sendable {
    static let shared = MemoryBudget(bytes: 512 << 20)

    /// A share of the budget, which returns when the lease is dropped.
    final class Lease {
        private let release: () -> Void

        fileprivate init(release: @escaping () -> Void) { self.release = release }

        deinit { release() }
    }

    private struct State {
        var free: Int
        /// Requests are served in turn, so that small images cannot keep a large one waiting forever.
        var issued: Int = 0
        var served: Int = 0
    }

    private let total: Int
    private let state: Monitor<State>

    init(bytes: Int) {
        total = bytes
        state = Monitor(State(free: bytes))
    }

    /// Waits until `bytes` are free. An image that needs more than the whole budget runs alone.
    func lease(bytes: Int) -> Lease? {
        guard bytes > 0 else { return nil }
        let share = min(bytes, total)
        let ticket = state.update { state in
            state.issued += 1
            return state.issued
        }
        let isReady: (State) -> Bool = { $0.served == ticket - 1 && $0.free >= share }
        state.update(when: isReady) { state in
            state.served = ticket
            state.free -= share
        }
        return Lease { [state] in state.update { $0.free += share } }
    }
}
