import GalleryColor
import GalleryMotion
import Testing

struct WipeTests {
    let frame = VectorRect(x: 30, y: -20, width: 200, height: 100)

    @Test func edgeWipesAreRectangles() {
        let cases: [(Wipe, [Double])] = [
            (.leftToRight, [30, -20, 50, 100]), (.angle(90), [30, -20, 200, 25]),
            (.angle(180), [180, -20, 50, 100]), (.angle(270), [30, 55, 200, 25]),
        ]
        for (wipe, expected) in cases {
            #expect(wipe.coveredArea(at: 0.25, in: frame).bounds?.numbers == expected)
            #expect(wipe.coveredArea(at: 0.25, in: frame).area == 5000)
        }
    }

    @Test func circleReachesTheCorners() {
        expectNear([Wipe.circleRadius(at: 1, in: frame)], [111.803], within: 0.001)
        expectNear(
            Wipe.circle.coveredArea(at: 0.2, in: frame).bounds!.numbers,
            [130 - 22.361, 30 - 22.361, 44.721, 44.721])
    }

    /// `across` and `down` are the distances from the starting corner at which the wipe's edge would cut the
    /// two sides that meet there.
    @Test(
        arguments: [
            (45, 150, 150, 0), (30, 128.87, 223.21, 0), (120, 186.60, 107.74, 1), (300, 186.60, 107.74, 3),
        ] as [(Double, Double, Double, Int)])
    func angledEdgeCutsTheSides(degrees: Double, across: Double, down: Double, corner: Int) {
        let start = VectorPoint(x: corner == 1 ? 230 : 30, y: corner == 3 ? 80 : -20)
        let depths = Wipe.angle(degrees).coveredArea(at: 0.5, in: frame).polygons[0].map {
            abs($0.x - start.x) / across + abs($0.y - start.y) / down
        }
        expectNear([depths.sorted()[0]] + depths.sorted().suffix(2), [0, 1, 1], within: 1e-4)
    }

    @Test func anglesWrap() {
        #expect(
            Wipe.angle(-30).coveredArea(at: 0.3, in: frame) == Wipe.angle(330).coveredArea(at: 0.3, in: frame)
        )
        #expect(
            Wipe.angle(480).coveredArea(at: 0.3, in: frame) == Wipe.angle(120).coveredArea(at: 0.3, in: frame)
        )
    }

    @Test func transitionsGrowFromNothingToEverythingInsideTheFrame() {
        var random = SeededRandom(1)
        for _ in 0..<45 {
            let frame = VectorRect(
                x: random.double(-99...99), y: random.double(-99...99), width: random.double(1...300),
                height: random.double(1...300))
            let transition: PageTransition = random.pick([
                .wipe(.circle), .wipe(.angle(random.double(-999...999))),
                .checkerboard(Checkerboard(rows: random.int(1...4), columns: random.int(1...4))),
            ])
            let steps = [0] + (0..<4).map { _ in random.double() }.sorted() + [1 - 1e-9, 1]
            let shapes = steps.map {
                transition.frame(from: .black, to: .white, progress: $0, in: frame).layers[1].path
            }
            expectNear(
                [shapes[0], shapes[5], shapes[6]].map { $0.area / (frame.width * frame.height) }, [0, 1, 1],
                within: 1e-6)
            for _ in 0..<5 {
                let point = VectorPoint(
                    x: frame.x + frame.width * random.double(), y: frame.y + frame.height * random.double())
                let covered = shapes.map { $0.contains(point) ? 1 : 0 }
                #expect(covered == covered.sorted())
            }
            for bounds in shapes.compactMap(\.bounds) {
                let overhangs = [
                    frame.x - bounds.x, frame.y - bounds.y, bounds.x + bounds.width - frame.x - frame.width,
                    bounds.y + bounds.height - frame.y - frame.height,
                ]
                #expect(overhangs.max()! < 1e-6)
            }
        }
    }

    @Test func layersOverlapAndThenSettle() {
        var stack = WipeStack(color: .black)
        stack.change(to: color("#f00"), at: 0)
        stack.change(to: color("#00f"), at: 0.125)
        expectNear(
            stack.frame(at: 0.25, in: frame).layers.map { $0.path.bounds!.width / 200 }, [1, 0.5, 0.12916],
            within: 1e-5)
        #expect(
            stack.frame(at: 0.5, in: frame).layers.map(\.paint) == [
                .fill(color("#f00")), .fill(color("#00f")),
            ])
        for _ in 0..<500 { stack.change(to: .white, at: 1) }
        #expect(stack.frame(at: 1, in: frame).layers.count == 1 + WipeStack.mostLayers)
        #expect(stack.frame(at: 1.5, in: frame).layers.map(\.paint) == [.fill(.white)])
    }
}
