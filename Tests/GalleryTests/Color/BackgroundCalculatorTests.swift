import GalleryColor
import GalleryImaging
import Testing

struct BackgroundCalculatorTests {
    let pages = [color("#000"), color("#f00"), color("#00f")]

    @Test func matchesTheWorkedValues() {
        let calculator = BackgroundCalculator(colors: pages, pageWidth: 390)
        #expect(calculator.color(at: 540).hex == "#9d0062")
        #expect(calculator.position(at: 585) == PagePosition(page: 1, next: 2, fraction: 0.5))
        #expect(calculator.textColor(at: 0) == .white)
        let grays = BackgroundCalculator(
            colors: [.white, SRGBColor(red: 0.5, green: 0.5, blue: 0.5)], pageWidth: 4)
        #expect(grays.color(at: 1).red == 0.875)
    }

    @Test func overscrollHoldsTheEnds() {
        let calculator = BackgroundCalculator(colors: pages, pageWidth: 390)
        for offset in [-1, -1e300, -.infinity, .nan] { #expect(calculator.color(at: offset) == pages[0]) }
        for offset in [781, 1e300, .infinity] {
            #expect(calculator.color(at: offset) == pages[2])
            #expect(calculator.position(at: offset) == PagePosition(page: 2, next: 2, fraction: 0))
        }
    }

    @Test(arguments: PagingDirection.allCases) func badWidthsGiveTheFirstPage(direction: PagingDirection) {
        for width in [0, -5, .nan, .infinity] {
            #expect(
                BackgroundCalculator(colors: pages, pageWidth: width, spacing: 50, direction: direction)
                    .color(at: 100) == pages[0])
        }
    }

    @Test func spacingDirectionsAndLoops() {
        var calculator = BackgroundCalculator(colors: pages, pageWidth: 90, spacing: 10, direction: .negative)
        #expect(calculator.color(at: -100) == pages[1])
        calculator.direction = .mirrored
        #expect(calculator.position(at: 25) == PagePosition(page: 1, next: 2, fraction: 0.75))
        (calculator.direction, calculator.loops) = (.forward, true)
        for offset in [250.0, -50, 550, -350] {
            #expect(calculator.position(at: offset) == PagePosition(page: 2, next: 0, fraction: 0.5))
            expectColor(calculator.color(at: offset), near: [0, 0, 127.5])
        }
    }

    @Test func pagesWithoutColorBorrowFromNeighbors() {
        var calculator = BackgroundCalculator(
            colors: [nil, color("#000"), nil, nil, color("#f00"), nil], pageWidth: 1)
        for (page, red) in [0.0, 0, 85, 170, 255, 255].enumerated() {
            expectColor(calculator.color(ofPage: page), near: [red, 0, 0])
        }
        calculator.loops = true
        expectColor(calculator.color(at: 5), near: [170, 0, 0])
        expectColor(calculator.color(at: 0), near: [85, 0, 0])
        calculator.colors = [color("#f00"), .clear, color("#f00")]
        #expect(calculator.color(at: 1) == .clear)
        for colors in [[], [nil, nil]] as [[SRGBColor?]] {
            #expect(BackgroundCalculator(colors: colors, pageWidth: 1).color(at: 0.5) == .clear)
        }
    }

    @Test(arguments: BlendSpace.allCases) func isContinuousAndMeetsEveryPage(space: BlendSpace) {
        var random = SeededRandom(1)
        for _ in 0..<200 {
            let colors: [SRGBColor?] = (0...random.int(0...5)).map { _ in
                random.pick([random.color(), random.color(), .white, nil])
            }
            let calculator = BackgroundCalculator(
                colors: colors, pageWidth: 384, space: space, loops: random.int(0...1) == 1)
            for (page, color) in colors.enumerated() where color != nil {
                #expect(calculator.color(at: Double(page) * 384) == color)
            }
            for offset in (-1...colors.count).map({ Double($0) * 384 }) + [random.double(-500...3000)] {
                expectColor(
                    calculator.color(at: offset - 1e-5), near: calculator.color(at: offset + 1e-5).levels)
            }
        }
    }

    @Test func neverTrapsOnAnyDouble() {
        var random = SeededRandom(2)
        for _ in 0..<20_000 {
            let calculator = BackgroundCalculator(
                colors: Array(pages.prefix(random.int(1...3))), pageWidth: random.anyDouble(),
                spacing: random.anyDouble(),
                space: random.pick(BlendSpace.allCases), direction: random.pick(PagingDirection.allCases),
                loops: random.int(0...1) == 1)
            let offset = random.anyDouble()
            let position = calculator.position(at: offset)
            #expect([position.page, position.next].allSatisfy(calculator.colors.indices.contains))
            #expect(position.fraction < 1)
            #expect(calculator.color(at: offset).alpha == 1)
        }
    }

    @Test func findsTheOffsetOfAPage() {
        for (direction, offsets) in [
            PagingDirection.forward: [0.0, 400, 800], .negative: [0, -400, -800], .mirrored: [800, 400, 0],
        ] {
            let calculator = BackgroundCalculator(
                colors: [.black, nil, .white], pageWidth: 390, spacing: 10, direction: direction)
            #expect([Int.min, 1, .max].map(calculator.offset(ofPage:)) == offsets)
            #expect(offsets.map { calculator.position(at: $0).page } == [0, 1, 2])
        }
        #expect(BackgroundCalculator(colors: [.black, .white], pageWidth: .nan).offset(ofPage: 1) == 0)
    }
}
