import GalleryColor

/// Runs jobs concurrently, and reruns a job alone if it ran out of memory or file descriptors.
///
/// So a shortage is reported only if it remains with nothing else running. The gate is not reentrant.
package final class ResourceGate: Sendable {
    package static let shared = ResourceGate()

    private struct State {
        var running: Int = 0
        /// Jobs that are running alone, or waiting to. No other job starts meanwhile.
        var wantingAll: Int = 0
    }

    private let state = Monitor(State())

    package func run<Value, Failure>(_ work: () throws(Failure) -> Value) throws(Failure) -> Value {
        do {
            return try runBesideOthers(work)
        } catch {
            guard (error as? ImageError)?.code == .outOfResources else { throw error }
            return try runAlone(work)
        }
    }

    private func runBesideOthers<Value, Failure>(_ work: () throws(Failure) -> Value) throws(Failure) -> Value
    {
        state.update(when: { $0.wantingAll == 0 }, { $0.running += 1 })
        defer { state.update { $0.running -= 1 } }
        return try work()
    }

    private func runAlone<Value, Failure>(_ work: () throws(Failure) -> Value) throws(Failure) -> Value {
        state.update { $0.wantingAll += 1 }
        state.update(when: { $0.running == 0 }, { $0.running += 1 })
        defer {
            state.update { state in
                state.running -= 1
                state.wantingAll -= 1
            }
        }
        return try work()
    }
}
