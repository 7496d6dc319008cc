import GallerySystem

/// A clock that moves only when it is told to.
final class ManualClock: Clock, Sendable {
    struct Instant: InstantProtocol {
        var elapsed: Duration = .zero

        func advanced(by duration: Duration) -> Instant { Instant(elapsed: elapsed + duration) }
        func duration(to other: Instant) -> Duration { other.elapsed - elapsed }
        static func < (first: Instant, second: Instant) -> Bool { first.elapsed < second.elapsed }
    }

    private let time = Monitor(Instant())

    var now: Instant { time.read { $0 } }
    var minimumResolution: Duration { .zero }

    func sleep(until deadline: Instant, tolerance: Duration?) async throws {
        while now < deadline { try await Task.sleep(for: .milliseconds(1)) }
    }

    func advance(by seconds: Double) { time.update { $0 = $0.advanced(by: .seconds(seconds)) } }
}
