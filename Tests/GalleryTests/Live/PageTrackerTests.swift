import GalleryColor
import Testing

/// These tests stand in for SwiftUI: they report frames, appearances and disappearances.
@MainActor @Suite(.timeLimit(.minutes(10)))
struct PageTrackerTests: LiveSuite {
    let clock = ManualClock()
    let loader = TestLoader()
    private let tracker = PageTracker()

    private func rect(_ start: Double, _ length: Double = 390) -> ScreenRect {
        ScreenRect(x: start, y: 0, width: length, height: 800)
    }

    private func page(_ id: String, at frame: ScreenRect) -> TrackedPage {
        let page = TrackedPage()
        page.id = id
        page.appear(in: tracker)
        page.frame = frame
        return page
    }

    private func trackedGallery(_ ids: [String]) -> LiveGallery<String> {
        let gallery = knownGallery(ids)
        tracker.lead(gallery)
        tracker.viewport = rect(0)
        return gallery
    }

    /// Pages may be short or long, with wide gaps, of any size across, on either axis and in either direction.
    @Test(arguments: 0..<40) func anyRowOrColumnPassesThroughEachColorWithoutAJump(seed: Int) {
        var random = SeededRandom(seed)
        let ids = ["#000", "#555", "#aaa", "#fff"]
        let isVertical = seed % 2 == 0
        let sign: Double = seed % 4 < 2 ? 1 : -1
        func frame(center: Double, length: Double, breadth: Double) -> ScreenRect {
            let start = 1000 + sign * center - length / 2
            return isVertical
                ? ScreenRect(x: 50, y: start, width: breadth, height: length)
                : ScreenRect(x: start, y: 50, width: length, height: breadth)
        }
        let gap = Double(random.pick([0, 8, 200]))
        let sizes = ids.map { _ in
            (length: 2 * Double(random.int(50...600)), breadth: random.double(60...900))
        }
        var centers = [0.0]
        for (one, other) in zip(sizes, sizes.dropFirst()) {
            centers.append(centers[centers.count - 1] + (one.length + other.length) / 2 + gap)
        }
        let gallery = knownGallery(ids)
        let viewport = frame(center: 0, length: 400, breadth: 900)
        var lastLevel = 0.0
        for scroll in stride(from: 0, through: centers[3], by: 1) {
            let pages = ids.indices.map {
                (
                    id: ids[$0],
                    frame: frame(
                        center: centers[$0] - scroll, length: sizes[$0].length, breadth: sizes[$0].breadth)
                )
            }
            gallery.follow(centers: viewport.centers(of: pages))
            let level = gallery.color.levels.x
            // No blend takes less than 100 points, and neighbors are 85 levels apart.
            #expect((-1e-9...0.85 + 1e-9).contains(level - lastLevel), "at \(scroll)")
            if let page = centers.firstIndex(of: scroll) { #expect(abs(level - 85 * Double(page)) < 1e-9) }
            lastLevel = level
        }
    }

    @Test func reportsMayComeInAnyOrder() {
        let gallery = knownGallery(["#000", "#f00", "#00f"])
        let pages = [
            page("#f00", at: rect(-97.5)), page("#00f", at: rect(292.5)), page("#000", at: rect(-487.5)),
        ]
        tracker.viewport = rect(0)
        tracker.lead(gallery)
        expectColor(gallery.color, near: [191.25, 0, 63.75])
        // The device rotates.
        tracker.viewport = rect(0, 844)
        for (page, start) in zip(pages, [0, 844.0, -844]) { page.frame = rect(start, 844) }
        #expect(gallery.color.hex == "#ff0000")
    }

    @Test func aJumpLeavesAPageThatReportsNoMore() async {
        let gallery = trackedGallery(["#000", "#fff"])
        let old = page("#000", at: rect(0))
        _ = page("#fff", at: rect(0))
        old.disappear()
        old.frame = rect(1)
        await endTurn()
        #expect(gallery.color == .white)
    }

    @Test func aDeletionFadesEvenIfTheLayoutComesBeforeTheIDs() async {
        let gallery = trackedGallery(["#fff", "#000"])
        let deleted = page("#fff", at: rect(0))
        let next = page("#000", at: rect(390))
        await settle(gallery)
        next.frame = rect(0)
        deleted.disappear()
        gallery.ids.removeFirst()
        await endTurn()
        #expect(gallery.color == .white)
        await settle(gallery)
        #expect(gallery.color == .black)
    }

    @Test func leavingTheScreenAndComingBackMovesNothing() async {
        let gallery = trackedGallery(["#000", "#fff"])
        let pages = [page("#000", at: rect(45, 300)), page("#fff", at: rect(355, 300))]
        for page in pages { page.disappear() }
        await endTurn()
        #expect(gallery.currentID == "#000")
        gallery.follow(centers: ["#fff": 0])
        for page in pages.reversed() { page.appear(in: tracker) }
        #expect(gallery.color == .black)
    }

    @Test func aViewMayShowAnotherPicture() {
        let gallery = trackedGallery(["#000", "#fff"])
        page("#000", at: rect(0)).id = "#fff"
        #expect(gallery.color == .white)
    }
}
