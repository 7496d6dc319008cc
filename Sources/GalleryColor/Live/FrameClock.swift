/// Wraps any clock, and gives times as durations since the wrapper was created.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
struct FrameClock: Sendable {
    let now: @Sendable () -> Duration
    let sleep: @Sendable (_ until: Duration) async throws -> Void

    init(_ clock: some Clock<Duration>) {
        let start = clock.now
        now = { start.duration(to: clock.now) }
        sleep = { try await clock.sleep(until: start.advanced(by: $0), tolerance: nil) }
    }
}
