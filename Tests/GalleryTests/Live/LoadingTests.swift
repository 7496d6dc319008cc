import Foundation
import GallerySystem
import Testing

@testable import GalleryColor

@MainActor @Suite(.timeLimit(.minutes(10)))
struct LoadingTests: LiveSuite {
    let clock = ManualClock()
    let loader = TestLoader()

    private var started: Set<String> { loader.started.read { Set($0) } }

    private func attempt(_ gallery: LiveGallery<String>, _ id: String) -> Int? {
        (gallery.failures[id] as? TestLoader.Failure)?.attempt
    }

    /// Moves to a picture, and stays long enough for it to load.
    private func rest(_ gallery: LiveGallery<String>, on id: String) async {
        gallery.follow(centers: [id: 0])
        clock.advance(by: 0.2)
        await endTurn()
    }

    @Test func threeLoadAtOnceNearestFirst() async throws {
        let ids = ids(500)
        let gallery = gallery(ids, holding: ids)
        gallery.follow(centers: [ids[250]: 0])
        try await until { started.count >= 3 }
        #expect(gallery.loads.loadCount == 3)
        #expect(started == Set(ids[249...251]))
        loader.held.update { $0.subtract([ids[250]]) }
        try await until { started.count >= 4 }
        #expect(started == Set(ids[249...252]))
        loader.held.update { $0 = [] }
        await settle(gallery)
        #expect(loader.started.read { $0.sorted() } == Array(ids[248...252]))
    }

    @Test(arguments: [false, true]) func aFlingLoadsNothingThatOnlyFliesPast(byCenters: Bool) async {
        let ids = ids(500)
        let gallery = gallery(ids)
        await settle(gallery)
        // The scroll slows down as a scroll view does, by 0.2% a millisecond.
        for frame in 1...300 {
            let place = 400 * (1 - pow(0.998, Double(frame) * 1000 / 60))
            let page = Int(place)
            if byCenters {
                gallery.follow(centers: [
                    ids[page]: Double(page) - place, ids[page + 1]: Double(page + 1) - place,
                ])
            } else {
                gallery.offset = 100 * place
            }
            #expect(gallery.color.alpha == 1)
            await endTurn()
            clock.advance(by: 1.0 / 60)
        }
        await settle(gallery)
        #expect(gallery.currentID == ids[400])
        // Only the last three pages stay for the 0.15 seconds that start a load. Two more load as neighbors.
        #expect(started.isSubset(of: ids[...2] + ids[395...402]))
        #expect(started.isSuperset(of: ids[398...402]))
    }

    @Test func whatIsLongPastIsForgotten() async {
        let ids = ids(3000)
        let gallery = knownGallery(ids)
        await settle(gallery)
        #expect(gallery.store.isLoaded(ids[0]))
        for id in ids { gallery.follow(centers: [id: 0]) }
        #expect(!gallery.store.isLoaded(ids[0]))
    }

    @Test func loadsThatIgnoreCancellationCountButHoldNothingUpForGood() async throws {
        let ids = ids(500)
        loader.ignoresCancellation.update { $0 = true }
        defer { loader.held.update { $0 = [] } }
        let gallery = gallery(ids, holding: ids[..<400])
        try await until { started.count == 3 }
        for (page, expected) in [(100, 4), (200, 5), (300, 5), (450, 5)] {
            await rest(gallery, on: ids[page])
            #expect(gallery.loads.loadCount == expected)
            try await until { started.count >= expected }
        }
        await settle(gallery)
        #expect(gallery.color.hex == ids[450])
    }

    @Test func theCurrentPictureDoesNotWaitForThoseBehindIt() async throws {
        let ids = ids(20)
        let gallery = gallery(ids, holding: ids)
        await endTurn()
        for id in ids[1...9] {
            await rest(gallery, on: id)
            try await until { started.contains(id) }
        }
        try await until { loader.canceled.read { Set($0) } == Set(ids[...4]) }
    }

    @Test func waitingForALoadCanBeCanceled() async throws {
        let gallery = gallery(["#000"], holding: ["#000"])
        let waiting = Task { await gallery.settled() }
        try await until { started.count == 1 }
        waiting.cancel()
        await waiting.value
        #expect(gallery.color == .clear)
    }

    @Test func aRotationRestartsNoLoad() async throws {
        let ids = ids(100)
        let gallery = gallery(ids, holding: [ids[50]])
        gallery.offset = 5000
        try await until { started.count == 5 }
        gallery.pageWidth = 200
        gallery.offset = 10_000
        loader.held.update { $0 = [] }
        await settle(gallery)
        #expect(gallery.color.hex == ids[50])
        #expect(loader.started.read(\.count) == 5)
    }

    @Test func aReleasedGalleryCancelsItsLoads() async throws {
        var gallery: LiveGallery? = gallery(["#000"], holding: ["#000"])
        try await until { started.count == gallery?.ids.count }
        gallery = nil
        try await until { loader.canceled.read(\.count) == 1 }
    }

    @Test func aFailureBorrowsAndIsReportedWhileItIsNear() async {
        let gallery = gallery(["#000", "broken", "#fff", "#111", "#222"])
        gallery.offset = 100
        await settle(gallery)
        expectColor(gallery.color, near: [127.5, 127.5, 127.5])
        #expect(Array(gallery.failures.keys) == ["broken"])
        #expect(changes({ _ = gallery.failures }, on: { gallery.offset = 400 }))
        #expect(gallery.failures.isEmpty)
    }

    @Test func retriesBackOffUntilOneSucceeds() async throws {
        loader.broken.update { $0 = ["#fff"] }
        let gallery = gallery(["#fff"])
        for (index, delay) in [1.0, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300].enumerated() {
            try await until { attempt(gallery, "#fff") == index + 1 }
            clock.advance(by: delay - 0.25)
            #expect(!gallery.loads.isPending("#fff", at: clock.now.elapsed))
            if index == 10 { loader.broken.update { $0 = [] } }
            clock.advance(by: 0.25)
        }
        await settle(gallery)
        #expect(gallery.color == .white)
        #expect(gallery.failures.isEmpty)
    }

    @Test func aReloadStartsTheBackoffAnew() async throws {
        let gallery = gallery(["broken"])
        for count in 1...5 {
            try await until { attempt(gallery, "broken") == count }
            gallery.reload("broken")
        }
        try await until { attempt(gallery, "broken") == 6 }
        #expect(gallery.loads.isPending("broken", at: .seconds(1)))
    }

    @Test func settlingEndsThoughARetryIsAlwaysDue() async {
        let ids = ["a", "b", "c", "d", "e"]
        let gallery = LiveGallery(ids: ids, clock: clock) { [clock, loader] id -> SRGBColor in
            // Each load takes longer than any retry backoff.
            clock.advance(by: 1000)
            return try await loader.load(id)
        }
        gallery.follow(centers: ["c": 0])
        await gallery.settled()
        #expect(gallery.failures.keys.sorted() == ids)
    }

    @Test func aFailedPrefetchIsTriedAgainOnArrival() async throws {
        loader.broken.update { $0 = ["#fff"] }
        let gallery = gallery(["#000", "#111", "#fff"])
        try await until { attempt(gallery, "#fff") == 1 }
        loader.broken.update { $0 = [] }
        await rest(gallery, on: "#fff")
        // The clock is still well short of the first retry's time.
        try await until { gallery.failures.isEmpty }
        await settle(gallery)
        #expect(gallery.color == .white)
    }

    @Test func nilIsNoFailureAndIsAskedAgainOnlyOnArrival() async {
        let gallery = LiveGallery(ids: ["a", "b"], clock: clock) { [loader] id in try? await loader.load(id) }
        await settle(gallery)
        clock.advance(by: 1000)
        await rest(gallery, on: "b")
        await settle(gallery)
        #expect(gallery.failures.isEmpty)
        #expect(loader.started.read { $0.sorted() } == ["a", "b", "b"])
    }

    @Test func aFailedReloadKeepsTheColor() async {
        let ids = ids(20)
        let gallery = gallery(ids)
        await settle(gallery)
        loader.broken.update { $0 = [ids[0]] }
        gallery.reload(ids[0])
        for page in [0, 19, 0] {
            gallery.follow(centers: [ids[page]: 0])
            await settle(gallery)
            #expect(gallery.color.hex == ids[page])
        }
        #expect(gallery.failures[ids[0]] != nil)
    }
}
