import GallerySystem
import Testing

@testable import GalleryColor

@MainActor @Suite(.timeLimit(.minutes(10)))
struct LiveGalleryTests: LiveSuite {
    let clock = ManualClock()
    let loader = TestLoader()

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
        try await until { gallery.store.isLoaded("#fff") }
        // Halfway through, any symmetric easing is at one half.
        clock.advance(by: 0.175)
        try await until { gallery.color.hex != "#000000" }
        expectColor(gallery.color, near: [127.5, 127.5, 127.5])
        gallery.ids = ids
        gallery.offset = try #require(gallery.offset(of: "#fff"))
        expectColor(gallery.color, near: [127.5, 127.5, 127.5])
        await settle(gallery)
        #expect(gallery.color.hex == "#ffffff")
    }

    @Test(arguments: ["delete", "delete the followed", "delete all", "tone", "style", "space", "fallback"])
    func aChangeInViewFades(change: String) async throws {
        struct Source: BackgroundSource {
            let averageColor: SRGBColor?
            var accent: SRGBColor? { .black }
            var ambient: AmbientGrid? { nil }
        }
        let ids = change == "fallback" ? [] : ["#00f", "#fff", "#000"]
        let gallery = LiveGallery(ids: ids, pageWidth: 100, clock: clock) {
            Source(averageColor: SRGBColor(hex: $0))
        }
        gallery.fallback = .white
        gallery.offset = change == "space" ? 150 : 100
        if change == "delete the followed" { gallery.follow(centers: ["#fff": 0]) }
        await settle(gallery)
        let before = gallery.color.levels
        var after = Levels.zero
        switch change {
        case "delete", "delete the followed": gallery.ids.remove(at: 1)
        case "delete all": (gallery.ids, gallery.fallback) = ([], .black)
        case "tone": (gallery.tone, after) = (.dark, BackgroundTone.dark.applied(to: .white).levels)
        case "style": gallery.style = .accent
        case "space": (gallery.space, after) = (.linear, Levels(repeating: 187.516))
        default: gallery.fallback = .black
        }
        expectColor(gallery.color, near: before)
        expectColor(gallery.ambient.colors[0], near: before)
        // Halfway through, any symmetric easing is at one half.
        clock.advance(by: 0.175)
        try await until { distance(gallery.color.levels, before) > 1 }
        let halfway = SRGBColor(levels: before).blended(
            with: SRGBColor(levels: after), fraction: 0.5, in: gallery.space)
        expectColor(gallery.color, near: halfway.levels)
        await settle(gallery)
        expectColor(gallery.color, near: after)
    }

    /// Each change is made in one turn of the main actor, with the gallery at rest on the white picture.
    /// The color ends as black, unless the change keeps the white picture in view.
    @Test(arguments: 0..<8) func onlyWhatWasShownIsFadedFrom(change: Int) async {
        let gallery = knownGallery(["#000", "#000000", "#fff"])
        gallery.offset = 200
        await settle(gallery)
        switch change {
        case 0:
            gallery.offset = 100
            gallery.ids.removeLast()
        case 1:
            gallery.follow(centers: ["#000": 0])
            gallery.ids.removeLast()
        case 2:
            gallery.stops = PageStops([0, 100])
            gallery.ids.removeLast()
        case 3:
            gallery.ids.insert("000", at: 0)
            gallery.follow(centers: ["000": 0])
        case 4:
            (gallery.ids, gallery.fallback) = ([], .white)
            await settle(gallery)
            gallery.ids = ["#000"]
        case 5:
            gallery.ids.insert("000", at: 0)
            gallery.ids.removeAll { $0 == "#000000" }
        case 6: (gallery.pageWidth, gallery.space, gallery.offset) = (150, .linear, 300)
        default:
            gallery.ids.removeFirst()
            gallery.offset = 100
        }
        #expect(gallery.color.hex == "#ffffff")
        await settle(gallery)
        #expect(gallery.color.hex == (change < 5 ? "#000000" : "#ffffff"))
    }

    @Test func aBorrowedColorFadesThoughItsPageMoves() async {
        let gallery = knownGallery(["#000", "#000000", "#fff", "broken"])
        gallery.offset = 300
        await settle(gallery)
        gallery.ids = ["#000", "broken", "000", "000000"]
        gallery.offset = 100
        #expect(gallery.color == .white)
        await settle(gallery)
        #expect(gallery.color == .black)
    }

    @Test func aSettingThatDoesNotShowHoldsNoSwipeBack() async {
        let gallery = knownGallery(["#fff", "#000"])
        await settle(gallery)
        gallery.fallback = .white
        gallery.offset = 100
        #expect(gallery.color == .black)
    }

    @Test func aFadeThatIsInterruptedGoesOnFromWhereItWas() async throws {
        let gallery = knownGallery(["#fff", "#000", "#f00"])
        await settle(gallery)
        gallery.ids.removeFirst()
        clock.advance(by: 0.175)
        try await until { gallery.color != .white }
        gallery.ids.removeFirst()
        expectColor(gallery.color, near: [127.5, 127.5, 127.5])
        await settle(gallery)
        #expect(gallery.color.hex == "#ff0000")
    }

    @Test func settingUpFadesNothing() {
        let gallery = knownGallery(["#fff", "broken", "broken too", "lost", "lost too", "gone"])
        gallery.tone = .dark
        gallery.fallback = .black
        gallery.follow(centers: ["gone": 0])
        #expect(gallery.color == BackgroundTone.dark.applied(to: .black))
    }

    @Test func aStandInThatWasNilIsAskedAgain() async {
        let hashes = Monitor<[String: SRGBColor]>([:])
        let standIn: @MainActor (String) -> (any BackgroundSource)? = { id in hashes.read { $0[id] } }
        let gallery = LiveGallery(
            ids: ["a", "b"], pageWidth: 100, clock: clock, standIn: standIn, load: loader.load)
        await settle(gallery)
        #expect(gallery.color == .clear)
        hashes.update { $0["b"] = .white }
        gallery.offset = 100
        await settle(gallery)
        #expect(gallery.color == .white)
    }

    @Test func aStandInsGridIsReadOnlyToBeShownAndOnlyOnce() {
        struct Source: BackgroundSource {
            let gridReads: Monitor<Int>
            var averageColor: SRGBColor? { .black }
            var accent: SRGBColor? { nil }
            var ambient: AmbientGrid? {
                gridReads.update { $0 += 1 }
                return AmbientGrid(colors: Array(repeating: .white, count: 9))
            }
        }
        let source = Source(gridReads: Monitor(0))
        let gallery = LiveGallery(
            ids: ["a", "b"], pageWidth: 100, clock: clock, standIn: { _ in source }, load: loader.load)
        gallery.offset = 100
        #expect(source.gridReads.read { $0 } == 0)
        gallery.style = .ambient
        gallery.offset = 0
        #expect(gallery.ambient.colors[0] == .white)
        #expect(source.gridReads.read { $0 } == 2)
    }

    @Test(arguments: [false, true], [PagingDirection.forward, .negative])
    func stopsAndIDsMayChangeOneAfterTheOther(loops: Bool, direction: PagingDirection) {
        let ids = ids(6)
        let gallery = knownGallery(Array(ids[..<4]))
        (gallery.loops, gallery.direction) = (loops, direction)
        gallery.stops = PageStops([0, 100, 250, 300])
        gallery.offset = direction == .forward ? 250 : -250
        gallery.ids.append(ids[4])
        #expect(gallery.currentID == ids[2])
        #expect(gallery.color.hex == ids[2])
        #expect(gallery.offset(of: ids[4]) == nil)
        gallery.stops = PageStops([0, 100, 250, 300, 400, 500])
        #expect(gallery.currentID == ids[2])
        gallery.offset *= 2
        #expect(gallery.currentID == ids[4])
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
        let gallery = LiveGallery(ids: ["a"], clock: clock) { _ in found }
        await settle(gallery)
        expectColor(gallery.color, near: [145, 60, 60])
        gallery.style = .accent
        await settle(gallery)
        #expect(gallery.color.hex == "#ff0000")
        gallery.style = .ambient
        await settle(gallery)
        #expect(gallery.ambient.colors.prefix(2).map(\.hex) == ["#ff0000", "#5a5a5a"])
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
        let readAll = {
            _ = (
                gallery.color, gallery.ambient, gallery.ids, gallery.pageWidth, gallery.offset,
                gallery.failures
            )
        }
        #expect(
            !changes(readAll) {
                (gallery.pageWidth, gallery.offset, gallery.ids) = (100, 0, ["#000", "#111"])
            })
        #expect(
            !changes({ _ = (gallery.textColor, gallery.currentID, gallery.ids) }, on: { gallery.offset = 10 })
        )
        #expect(changes({ _ = gallery.color }, on: { gallery.offset = 20 }))
    }
}
