import GalleryColor
import GallerySystem
import Observation

/// A loader whose ids are the hex colors to return. Loads are counted, and can be held back or made to fail.
final class TestLoader: Sendable {
    struct Failure: Error, Equatable { let attempt: Int }

    let started = Monitor<[String]>([])
    let canceled = Monitor<[String]>([])
    let held = Monitor<Set<String>>([])
    let broken = Monitor<Set<String>>([])
    /// Makes loads go on after cancellation, like a download that the app's image cache shares.
    let ignoresCancellation = Monitor(false)

    func attempts(at id: String) -> Int { started.read { $0.filter { $0 == id }.count } }

    @Sendable func load(_ id: String) async throws -> SRGBColor {
        started.update { $0.append(id) }
        defer { if Task.isCancelled { canceled.update { $0.append(id) } } }
        let wait: @Sendable () async throws -> Void = { [self] in
            while held.read({ $0.contains(id) }) { try await Task.sleep(for: .milliseconds(1)) }
        }
        try await ignoresCancellation.read { $0 } ? Task(operation: wait).value : wait()
        guard !broken.read({ $0.contains(id) }), let color = SRGBColor(hex: id) else {
            throw Failure(attempt: attempts(at: id))
        }
        return color
    }
}

/// What the tests of a live gallery share.
@MainActor
protocol LiveSuite {
    var clock: ManualClock { get }
    var loader: TestLoader { get }
}

extension LiveSuite {
    /// Ids that are all different colors.
    func ids(_ count: Int) -> [String] { (0..<count).map { "#" + String(0x100000 + 97 * $0, radix: 16) } }

    func gallery(_ ids: [String], holding held: some Sequence<String> = [String]()) -> LiveGallery<String> {
        loader.held.update { $0 = Set(held) }
        return LiveGallery(ids: ids, pageWidth: 100, clock: clock, load: loader.load)
    }

    /// A gallery that knows every color from the start.
    func knownGallery(_ ids: [String]) -> LiveGallery<String> {
        LiveGallery(
            ids: ids, pageWidth: 100, clock: clock, standIn: { SRGBColor(hex: $0) }, load: loader.load)
    }

    func until(_ holds: () -> Bool) async throws {
        while !holds() { try await Task.sleep(for: .milliseconds(1)) }
    }

    /// Lets what is queued on the main actor run, with the clock standing still.
    func endTurn() async { await Task { @MainActor in }.value }

    /// Lets time pass until the gallery is at rest.
    func settle(_ gallery: LiveGallery<String>) async {
        let time = Task { [clock] in
            while (try? await Task.sleep(for: .milliseconds(1))) != nil { clock.advance(by: 0.1) }
        }
        await gallery.settled()
        time.cancel()
        await time.value
    }

    func changes(_ read: () -> Void, on change: () -> Void) -> Bool {
        let hasChanged = Monitor(false)
        withObservationTracking(read) { hasChanged.update { $0 = true } }
        change()
        return hasChanged.read { $0 }
    }
}
