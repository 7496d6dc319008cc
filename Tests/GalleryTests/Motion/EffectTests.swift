import GalleryColor
import GalleryMotion
import Testing

struct EffectTests {
    let bounds = VectorRect(width: 400, height: 100)

    func ends(_ span: BlobSpan, pages: Int = 5) -> [Double] {
        let indicator = BlobIndicator(pageCount: pages, bounds: bounds)
        let blob = indicator.frame(for: span, color: .white, slotColor: .black).layers[1].path.bounds!
        return [blob.x + blob.height / 2, blob.x + blob.width - blob.height / 2]
    }

    @Test func easingAndTimelines() {
        expectNear(
            [0.25, 0.5, 2, .nan].map(Easing.easeInOut.value(at:)), [0.12916, 0.5, 1, 0], within: 1e-5)
        let timeline = MotionTimeline([
            "a": MotionTrack(duration: 2), "b": MotionTrack(start: 1, duration: 4, easing: .easeInOut),
        ])
        expectNear(
            [
                timeline.duration, timeline.progress(of: "a", at: 2), timeline.progress(of: "b", at: 2),
                timeline.progress(of: "b", at: 0),
            ], [5, 1, 0.12916, 0], within: 1e-5)
        #expect(MotionTrack(duration: 1).value(from: 0, to: 10, at: 0.79) == 7)
    }

    @Test func pairsNest() {
        struct Insets: VectorAnimatable {
            var animatableVector: VectorPair<Double, VectorPair<Double, VectorPair<Double, Double>>>
        }
        let middle = Insets(animatableVector: .zero).interpolated(
            to: Insets(animatableVector: .init(2, .init(4, .init(6, 8)))), fraction: 0.5)
        #expect(middle.animatableVector == .init(1, .init(2, .init(3, 4))))
    }

    @Test(arguments: [(0.25, 5, 7, 18), (0.5, 6, 10, 30), (0.999, 7, 15, 53), (1, 8, 16, 64)])
    func checkerboardGrows(progress: Double, rows: Int, columns: Int, filled: Int) {
        let grid = MotionTrack(duration: 3).value(
            from: Checkerboard(rows: 4, columns: 4), to: Checkerboard(rows: 8, columns: 16), at: 3 * progress)
        #expect((grid.rows, grid.columns, grid.filledCells(in: bounds).count) == (rows, columns, filled))
        expectNear(
            grid.filledCells(in: bounds)[1].numbers,
            [800 / Double(columns), 0, 400 / Double(columns), 100 / Double(rows)])
    }

    @Test func blobMatchesTheWorkedValues() {
        expectNear((0..<5).map { ends(BlobSpan(page: $0))[0] }, [53.33, 126.67, 200, 273.33, 346.67])
        #expect(BlobIndicator(pageCount: 5, bounds: bounds).blobRadius == 30)
        for (progress, expected) in [
            (0.25, [126.67, 200]), (0.5, [126.67, 273.33]), (0.75, [200, 273.33]),
        ] {
            expectNear(ends(BlobSpan(page: 1).moved(to: 3, progress: progress)), expected)
            expectNear(ends(BlobSpan(page: 3).moved(to: 1, progress: 1 - progress)), expected)
            expectNear(ends(BlobSpan(page: 2).moved(to: 2, progress: progress)), [200, 200])
        }
    }

    @Test func blobNeverJumpsOrLeavesItsRow() {
        var random = SeededRandom(1)
        for pages in [1, 5, 10, 1000] {
            var (motion, time) = (BlobMotion(), 0.0)
            for _ in 0..<40 {
                time += random.double(0...0.6)
                let before = ends(motion.span(at: time), pages: pages)
                motion.move(to: random.int(0...pages - 1), at: time)
                expectNear(ends(motion.span(at: time + 1e-6), pages: pages), before)
                let layers = BlobIndicator(pageCount: pages, bounds: bounds).frame(
                    for: motion.span(at: time), color: .white, slotColor: .black
                ).layers
                #expect(
                    layers.allSatisfy {
                        $0.path.bounds!.x >= 0 && $0.path.bounds!.x + $0.path.bounds!.width <= 400
                            && $0.path.area > 0
                    })
            }
        }
    }

    @Test func logoFollowsItsTimeline() throws {
        let drawing = PathDrawing(try VectorPath(svg: "M0 0h3v4z"), fittedTo: bounds)
        #expect(drawing.frame(at: 0.5).layers[2].paint == .stroke(.black, width: 2, end: 0.25))
        #expect(
            drawing.frame(at: 2.5).layers[0].paint == .fill(SRGBColor(red: 1, green: 0, blue: 0, alpha: 0.5)))
        #expect(
            drawing.frame(at: 3).layers[1].paint
                == .gradient(top: color("#f88a36"), bottom: color("#fd2020"), span: 0...100))
        #expect(
            drawing.frame(at: 9).layers[1].paint
                == .gradient(top: color("#00f0f5"), bottom: color("#00058c"), span: 0...100))
    }

    @Test func scrollingDrivesEffectsAsAClockDoes() {
        let calculator = BackgroundCalculator(
            colors: [.black, color("#f00"), color("#00f")], pageWidth: 400, space: .oklab)
        let position = calculator.position(at: 500)
        for transition in [
            PageTransition.fade, .wipe(.circle), .checkerboard(Checkerboard(rows: 2, columns: 3)),
        ] {
            let timed = transition.frame(
                from: color("#f00"), to: color("#00f"), progress: 0.25, space: .oklab, in: bounds)
            #expect(transition.frame(at: position, of: calculator, in: bounds) == timed)
        }
        expectNear(ends(BlobSpan(position)), [126.67, 163.33])
    }

    @Test func nothingTrapsOrLeaksNaN() throws {
        var random = SeededRandom(2)
        let path = try VectorPath(svg: "M0 0h3q1 1 0 4z")
        for _ in 0..<250 {
            let area = VectorRect(
                x: random.anyDouble(), y: random.anyDouble(), width: random.anyDouble(),
                height: random.anyDouble())
            let (count, time) = (random.pick([.min, -1, 0, 3, .max]), random.anyDouble())
            let easing = Easing(
                x1: random.anyDouble(), y1: random.anyDouble(), x2: random.anyDouble(), y2: random.anyDouble()
            )
            let progress = random.pick([
                time,
                MotionTrack(start: random.anyDouble(), duration: random.anyDouble(), easing: easing).progress(
                    at: time),
            ])
            var span = BlobSpan(page: count).moved(to: random.pick([.min, 1, .max]), progress: progress)
            span.trail = random.anyDouble()
            let frames = [
                PageTransition.wipe(random.pick([.circle, .angle(random.anyDouble())])).frame(
                    from: .black, to: .white, progress: progress, in: area),
                Checkerboard(rows: count, columns: 1).interpolated(
                    to: Checkerboard(rows: 2, columns: 1), fraction: progress
                ).frame(in: area, color: .white),
                BlobIndicator(pageCount: count, bounds: area).frame(
                    for: span, color: .white, slotColor: .black),
                PathDrawing(path.trimmed(from: random.anyDouble(), to: progress), fittedTo: area).frame(
                    at: time),
            ]
            #expect(frames.flatMap(\.layers).allSatisfy { $0.path.length.isFinite })
            #expect(frames.flatMap(\.layers).flatMap(\.paint.numbers).allSatisfy { $0.isFinite })
        }
    }

    @Test func tracksAnimatePointsAndColors() {
        let track = MotionTrack(duration: 4)
        #expect(
            track.value(from: VectorPoint.zero, to: VectorPoint(x: 8, y: -4), at: 1)
                == VectorPoint(x: 2, y: -1))
        #expect(track.value(from: color("#f00"), to: color("#00f"), at: 1).hex == "#bf0040")
        #expect(track.value(from: .clear, to: color("#f00"), at: 1).hex == "#ff000040")
    }
}

extension MotionFrame.Paint {
    fileprivate var numbers: [Double] {
        switch self {
        case .fill: []
        case .gradient(_, _, let span): [span.lowerBound, span.upperBound]
        case .stroke(_, let width, let end): [width, end]
        }
    }
}
