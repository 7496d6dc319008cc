/// Any clock, in seconds since this was made.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
struct FrameClock: Sendable {
    let now: @Sendable () -> Double
    let sleep: @Sendable (_ until: Double) async throws -> Void

    init(_ clock: some Clock<Duration>) {
        let start = clock.now
        now = { start.duration(to: clock.now) / .seconds(1) }
        sleep = { try await clock.sleep(until: start.advanced(by: .seconds($0)), tolerance: nil) }
    }
}
