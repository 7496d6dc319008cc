import GallerySystem
import Observation
import Testing

@testable import GalleryColor

@MainActor @Suite(.timeLimit(.minutes(10)))
struct LiveGalleryTests {
    /// An id is its own color. Loads are counted, and can be held back.
    private final class Loader: Sendable {
        let started = Monitor<[String]>([])
        let canceled = Monitor<[String]>([])
        let held = Monitor<Set<String>>([])

        @Sendable func load(_ id: String) async throws -> SRGBColor {
            started.update { $0.append(id) }
            defer { if Task.isCancelled { canceled.update { $0.append(id) } } }
            while held.read({ $0.contains(id) }) { try await Task.sleep(for: .milliseconds(1)) }
            guard let color = SRGBColor(hex: id) else { throw ImageError(.notFound, id) }
            return color
        }
    }

    private let clock = ManualClock()
    private let loader = Loader()

    private func gallery(_ ids: [String], holding held: Set<String> = []) -> LiveGallery<String> {
        loader.held.update { $0 = held }
        return LiveGallery(ids: ids, pageWidth: 100, clock: clock, load: loader.load)
    }

    private func until(_ holds: () -> Bool) async throws {
        while !holds() { try await Task.sleep(for: .milliseconds(1)) }
    }

    /// Lets time pass until the gallery is at rest.
    private func settle(_ gallery: LiveGallery<String>) async {
        let time = Task {
            while (try? await Task.sleep(for: .milliseconds(1))) != nil { clock.advance(by: 0.1) }
        }
        await gallery.settled()
        time.cancel()
    }

    private func changes(_ read: () -> Void, on change: () -> Void) -> Bool {
        let hasChanged = Monitor(false)
        withObservationTracking(read) { hasChanged.update { $0 = true } }
        change()
        return hasChanged.read { $0 }
    }

    @Test func aColorStaysWithItsPicture() async {
        let gallery = LiveGallery(ids: ["#f00", "#0f0", "#00f"], pageWidth: 390) { [loader] id in
            try await loader.load(id)
        }
        gallery.offset = 390
        await gallery.settled()
        #expect(gallery.color.hex == "#00ff00")
        #expect(gallery.currentID == "#0f0")
        gallery.ids.insert("#fff", at: 0)
        #expect(gallery.color.hex == "#ff0000")
        await gallery.settled()
        #expect(loader.started.read { $0.sorted() } == ["#00f", "#0f0", "#f00", "#fff"])
    }

    @Test(arguments: [["#111", "#222", "#333", "#444", "#555", "#000", "#fff"], ["#fff"], ["#fff", "#000"]])
    func aFadeFollowsItsPicture(to ids: [String]) async throws {
        let gallery = gallery(["#000", "#fff"], holding: ["#fff"])
        gallery.offset = 100
        try await until {
            clock.advance(by: 1)
            return gallery.color.hex == "#000000"
        }
        loader.held.update { $0 = [] }
        try await until { gallery.store.hasAnswer(for: "#fff") }
        // Halfway through, any symmetric easing is at one half.
        clock.advance(by: 0.175)
        try await until { gallery.color.hex != "#000000" }
        expectColor(gallery.color, near: [127.5, 127.5, 127.5])
        gallery.ids = ids
        gallery.offset = try #require(gallery.offset(of: "#fff"))
        expectColor(gallery.color, near: [127.5, 127.5, 127.5])
        await settle(gallery)
        #expect(gallery.color.hex == "#ffffff")
        gallery.ids = []
        #expect(gallery.color == .clear)
        #expect(gallery.currentID == nil)
    }

    @Test func aFailureBorrowsAndIsNotRetriedUnasked() async {
        let gallery = gallery(["#000", "broken", "#fff"])
        gallery.offset = 100
        await settle(gallery)
        expectColor(gallery.color, near: [127.5, 127.5, 127.5])
        gallery.offset = 0
        await settle(gallery)
        #expect(loader.started.read(\.count) == 3)
        gallery.reload("broken")
        await settle(gallery)
        #expect(loader.started.read(\.count) == 4)
    }

    @Test func aLoadThatNeverReturnsHoldsNothingUp() async throws {
        let ids = (0..<10).map { "#\($0)00" }
        let gallery = gallery(ids, holding: ["#000"])
        let waiting = Task { await gallery.settled() }
        try await until { loader.started.read { $0.contains("#000") } }
        waiting.cancel()
        await waiting.value
        gallery.offset = 900
        await settle(gallery)
        #expect(gallery.color.hex == "#990000")
        try await until { loader.canceled.read { $0.contains("#000") } }
    }

    @Test func aStoredHashStandsIn() throws {
        let hash = try BlurHash("00TI:j")
        let gallery = LiveGallery(
            ids: [1], clock: clock, standIn: { _ in hash }, load: { _ in throw CancellationError() })
        #expect(gallery.color.hex == "#ff0000")
    }

    @Test func aMeasurementServesEveryStyle() async throws {
        let bytes: [UInt8] = [255, 0, 0, 90, 90, 90, 90, 90, 90]
        let found = try bytes.withUnsafeBytes {
            try PixelBuffer(bytes: $0, width: 3, height: 1, layout: .rgb).measure(
                MeasureOptions(include: Extra.all))
        }
        let gallery = LiveGallery(ids: [1]) { _ in found }
        await gallery.settled()
        expectColor(gallery.color, near: [145, 60, 60])
        gallery.style = .accent
        #expect(gallery.color.hex == "#ff0000")
        gallery.style = .ambient
        #expect(gallery.ambient.colors.prefix(2).map(\.hex) == ["#ff0000", "#5a5a5a"])
    }

    @Test func aFlingLoadsOnlyWhereItLandsAndForgetsWhatIsLongPast() async {
        let ids = (0..<10_000).map { "#" + String(0x100000 + $0, radix: 16) }
        let gallery = gallery(ids)
        await settle(gallery)
        for page in 0..<10_000 {
            gallery.offset = Double(page) * 100
            #expect(gallery.color.alpha == 1)
        }
        await settle(gallery)
        #expect(gallery.color.hex == ids[9999])
        #expect(loader.started.read(\.count) == 6)
        #expect(!gallery.store.hasAnswer(for: ids[0]))
    }

    @Test func aRotationRestartsNoLoad() async throws {
        let gallery = gallery((0..<100).map { "#\(100 + $0)" }, holding: ["#150"])
        gallery.offset = 5000
        try await until { loader.started.read(\.count) == 5 }
        gallery.pageWidth = 200
        gallery.offset = 10_000
        loader.held.update { $0 = [] }
        await settle(gallery)
        #expect(gallery.color.hex == "#115500")
        #expect(loader.started.read(\.count) == 5)
    }

    @Test(arguments: 0..<12) func atRestItAgreesWithTheCalculator(seed: Int) async {
        var random = SeededRandom(seed)
        let colors = (0..<random.int(1...9)).map { _ in random.color().hex }
        let gallery = gallery(colors)
        var calculator = BackgroundCalculator(
            colors: colors.map { SRGBColor(hex: $0) }, pageWidth: 100, spacing: 8,
            space: random.pick(BlendSpace.allCases),
            direction: PagingDirection.allCases[seed % 3], loops: seed % 2 == 0)
        calculator.tone = random.pick([nil, .dark])
        (gallery.spacing, gallery.space, gallery.direction) = (8, calculator.space, calculator.direction)
        (gallery.loops, gallery.tone) = (calculator.loops, calculator.tone)
        for _ in 0..<3 {
            gallery.offset = random.anyDouble()
            await settle(gallery)
            let levels = calculator.color(at: gallery.offset).levels
            expectColor(gallery.color, near: [levels.x, levels.y, levels.z])
        }
    }

    @Test func onlyRealChangesInvalidateViews() async {
        let gallery = gallery(["#000", "#111"])
        await settle(gallery)
        let readAll = { _ = (gallery.color, gallery.ambient, gallery.ids, gallery.pageWidth, gallery.offset) }
        #expect(
            !changes(readAll) {
                (gallery.pageWidth, gallery.offset, gallery.ids) = (100, 0, ["#000", "#111"])
            })
        #expect(
            !changes({ _ = (gallery.textColor, gallery.currentID, gallery.ids) }, on: { gallery.offset = 10 })
        )
        #expect(changes({ _ = gallery.color }, on: { gallery.offset = 20 }))
    }

    @Test func aReleasedGalleryCancelsItsLoads() async throws {
        var gallery: LiveGallery? = gallery(["#000"], holding: ["#000"])
        try await until { loader.started.read(\.count) == gallery?.ids.count }
        gallery = nil
        try await until { loader.canceled.read(\.count) == 1 }
    }
}
