internal import CGalleryShims
import GalleryColor

/// The memory that all jobs in the process share for decoders that hold a whole image.
package final class MemoryBudget: Sendable {
    package static let shared = MemoryBudget(bytes: min(512 << 20, room / 2))

    /// A request for up to this many bytes is granted at once, and is not counted against the budget.
    private static let pettyBytes: Int = 1 << 20

    /// How much more memory the process's limits allow.
    private static var room: Int { Int(clamping: gb_memory_room()) }

    /// A share of the budget, which returns when the lease is dropped.
    package final class Lease {
        private let release: () -> Void

        fileprivate init(release: @escaping () -> Void) { self.release = release }

        deinit { release() }
    }

    private struct State {
        var total: Int
        var used: Int = 0
        /// Whether an image that needs more than the total is refused.
        var isStrict: Bool = false
        /// Ticket numbers. Requests are served in order, so that small images cannot starve a large one.
        var issued: Int = 0
        var served: Int = 0
    }

    private let state: Monitor<State>

    package init(bytes: Int) {
        state = Monitor(State(total: bytes))
    }

    package var bytes: Int { state.read { $0.total } }

    /// Sets the host program's own limit. An image that needs more is then refused.
    package func limit(toBytes bytes: Int) {
        state.update { state in
            state.total = bytes
            state.isStrict = true
        }
    }

    /// Waits until `bytes` are free. A request above the whole budget runs alone, or throws if a host set it.
    ///
    /// Throws if the process's limits would not allow it, since not every allocation can fail gracefully.
    package func lease(bytes: Int) throws(ImageError) -> Lease? {
        guard bytes > Self.pettyBytes else { return nil }
        let ticket = try state.update { state throws(ImageError) in
            guard !state.isStrict || bytes <= state.total else {
                throw ImageError(
                    .outOfResources,
                    "it needs \(bytes >> 20) MiB to decode, and the memory budget is \(state.total >> 20) MiB"
                )
            }
            state.issued += 1
            return state.issued
        }
        let isReady: (State) -> Bool = {
            $0.served == ticket - 1 && ($0.used == 0 || bytes <= $0.total - $0.used)
        }
        state.update(when: isReady) { state in
            state.served = ticket
            state.used += bytes
        }
        let lease = Lease { [state] in state.update { $0.used -= bytes } }
        guard bytes <= Self.room else {
            throw ImageError(
                .outOfResources, "there is not enough memory to decode it: it needs \(bytes >> 20) MiB")
        }
        return lease
    }
}
