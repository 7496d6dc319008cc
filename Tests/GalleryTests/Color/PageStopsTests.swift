import GalleryColor
import Testing

struct PageStopsTests {
    private func calculator(_ stops: PageStops, pages: Int? = nil) -> BackgroundCalculator {
        BackgroundCalculator(
            colors: Array(repeating: .white, count: pages ?? stops.offsets.count), stops: stops)
    }

    @Test func derivesStopsFromALayout() {
        // The cards start at 16, 328 and 540, and the content is 856 wide, so 466 can be scrolled.
        let centered = PageStops(widths: [300, 200, 300], spacing: 12, insets: (16, 16), viewport: 390)
        #expect(centered.offsets == [0, 233, 466])
        let leading = PageStops(
            widths: [300, 200, 300], spacing: 12, insets: (16, 16), viewport: 390, alignment: .leading)
        #expect(leading.offsets == [0, 312, 466])
        #expect(PageStops(widths: [50, 50], viewport: 390).offsets == [0, 0])
    }

    @Test func aLoopHasNoEndsAndWrapsAtTheLengthOfTheRow() {
        var gallery = calculator(PageStops(widths: [300, 100], spacing: 10, viewport: 400))
        gallery.loops = true
        #expect([0, 1].map(gallery.offset) == [-50, 160])
        #expect(gallery.position(at: 265) == PagePosition(page: 1, next: 0, fraction: 0.5))
        #expect(gallery.position(at: 160 - 420) == PagePosition(page: 1, next: 0, fraction: 0))
    }

    @Test func aSharedStopShowsTheFirstPageAtTheStartAndTheLastElsewhere() {
        let gallery = calculator(PageStops([0, 0, 100, 100, 200, 200]))
        #expect([-5, 0, 10, 100, 200, 900].map { gallery.position(at: $0).current } == [0, 0, 1, 3, 5, 5])
    }

    @Test(arguments: PagingDirection.allCases, [false, true])
    func evenStopsAgreeWithAWidth(direction: PagingDirection, loops: Bool) {
        var random = SeededRandom(14)
        for count in 1...12 {
            let even = BackgroundCalculator(
                colors: (0..<count).map { _ in random.color() }, pageWidth: 390, direction: direction,
                loops: loops)
            var stopped = even
            stopped.stops = PageStops((0..<count).map { 390 * Double($0) })
            #expect((0..<count).map(stopped.offset) == (0..<count).map(even.offset))
            for _ in 0..<50 {
                let offset = random.double(-9000...9000)
                let error = stopped.color(at: offset).levels - even.color(at: offset).levels
                #expect(max(error.max(), -error.min()) < 1e-6)
            }
        }
    }

    @Test func badStopsShowTheFirstPage() {
        for offsets in [[0, 9, 5], [0, .nan, 9], [0, 5, .infinity], [0, 5], []] as [[Double]] {
            #expect(calculator(PageStops(offsets), pages: 3).position(at: 7).current == 0)
        }
    }

    @Test func anyNumbersGiveAPage() {
        var random = SeededRandom(15)
        for _ in 0..<3000 {
            let numbers = (0..<random.int(1...4)).map { _ in random.anyDouble() }
            let derived = PageStops(
                widths: numbers, spacing: random.anyDouble(), viewport: random.anyDouble())
            var gallery = calculator(random.pick([PageStops(numbers.sorted()), derived]))
            gallery.loops = random.pick([false, true])
            gallery.direction = random.pick(PagingDirection.allCases)
            #expect(numbers.indices.contains(gallery.position(at: random.anyDouble()).current))
        }
    }

    @Test func crowdedStopsSpreadInward() {
        // Eight cards of 400 points scroll by 1760 in a viewport of 1440. Two cards at each end cannot reach
        // the viewport's middle, and the last three cannot reach its start.
        let gap = 1760.0 / 7 / 3
        let cards = [Double](repeating: 400, count: 8)
        #expect(
            PageStops(widths: cards, viewport: 1440).offsets == [
                0, gap, 280, 680, 1080, 1480, 1760 - gap, 1760,
            ])
        let leading = PageStops(widths: cards, viewport: 1440, alignment: .leading).offsets
        let expected = [0, 400, 800, 1200, 1760 - 3 * gap, 1760 - 2 * gap, 1760 - gap, 1760]
        for (stop, wanted) in zip(leading, expected) { #expect(abs(stop - wanted) < 1e-9) }
    }

    @Test func everyPageOfAnyRowHasAStopOfItsOwn() {
        var random = SeededRandom(21)
        for _ in 0..<300 {
            let widths = (0..<random.int(2...12)).map { _ in random.double(50...600) }
            let viewport = random.double(0.1...0.99) * widths.reduce(0, +)
            let stops = PageStops(
                widths: widths, viewport: viewport, alignment: random.pick([.leading, .center]))
            #expect(zip(stops.offsets, stops.offsets.dropFirst()).allSatisfy(<), "\(widths) in \(viewport)")
        }
    }
}
