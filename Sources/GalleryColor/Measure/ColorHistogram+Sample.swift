extension ColorHistogram {
    /// An estimate of a histogram. Its pixels are dealt into lots, whose differences tell how far off it may be.
    package struct Sample {
        package static let lotCount: Int = 8

        /// The cells that have a weight, and other accounts of their weights.
        package struct Contents {
            package fileprivate(set) var cells: [Cell] = []
            /// What each lot gave.
            package fileprivate(set) var lots: [[Double]] = []
            /// Without the corrections.
            package fileprivate(set) var uncorrected: [Double] = []
        }

        private struct Tally: BitwiseCopyable {
            var sums: SIMD4<Int64> = .zero
            /// The weight that each lot gave.
            var lots: SIMD8<Int64> = .zero
            /// The part of all that which came from corrections.
            var correction: Int64 = 0
        }

        private var table = CellTable(empty: Tally())

        package init() {}

        /// Draws one pixel by lot from every `step`, so that no pattern lines up with them, and deals them out in turn.
        /// Only the run's place decides the draws, so the order of the runs cannot change them.
        package mutating func draw(from run: PixelRun, at placement: RunPlacement, step: Int, weight: Int64) {
            var dice = Dice(seed: placement.y &+ placement.x << 20)
            var lot = dice.number(below: Self.lotCount)
            add(from: run, step: step, dice: dice, weight: weight) { tally, weight in
                lot = (lot &+ 1) & (Self.lotCount - 1)
                Self.add(weight, toLot: lot, of: tally)
            }
        }

        /// Draws in the same way for one lot, or takes pixels away with a negative weight. That may leave a cell with
        /// less than nothing, which is kept so that errors in neighboring cells cancel.
        package mutating func correct(by run: PixelRun, step: Int, seed: Int, weight: Int64) {
            let lot = seed & (Self.lotCount - 1)
            add(from: run, step: step, dice: Dice(seed: seed), weight: weight) { tally, weight in
                Self.add(weight, toLot: lot, of: tally)
                tally.pointee.correction &+= weight
            }
        }

        @inline(__always)
        private mutating func add(
            from run: PixelRun, step: Int, dice: Dice, weight: Int64,
            note: (UnsafeMutablePointer<Tally>, Int64) -> Void
        ) {
            var dice = dice
            let weight = weight &* Int64(step)
            table.update(lookups: run.count / step + 1) { cells in
                var start = 0
                while true {
                    let index = start &+ dice.number(below: step)
                    guard index < run.count else { break }
                    start &+= step
                    let (red, green, blue, alpha) = run.pixel(index)
                    let tally = cells.tally(red: red, green: green, blue: blue)
                    let part = weight &* Int64(alpha)
                    tally.pointee.sums &+= SIMD4(
                        Int64(red) &* part, Int64(green) &* part, Int64(blue) &* part, part)
                    note(tally, part)
                }
            }
        }

        /// A vector's subscript would copy all eight lots in and out.
        @inline(__always)
        private static func add(_ weight: Int64, toLot lot: Int, of tally: UnsafeMutablePointer<Tally>) {
            withUnsafeMutableBytes(of: &tally.pointee.lots) {
                $0.baseAddress!.assumingMemoryBound(to: Int64.self)[lot] &+= weight
            }
        }

        /// The alpha of all pixels together, in levels.
        package var weight: Int64 { table.all.reduce(0) { $0 + $1.sums.w } }

        package var contents: Contents {
            var contents = Contents()
            var lots: [SIMD8<Int64>] = []
            table.visit { darkest, tally in
                guard tally.sums.w != 0 else { return }
                let sums = Self.confined(tally.sums, from: darkest)
                let levels = SIMD3(Double(sums.x), Double(sums.y), Double(sums.z)) / Double(sums.w)
                contents.cells.append(Cell(sums: sums, lab: Oklab.roughCoordinates(ofLevels: levels)))
                contents.uncorrected.append(Double(sums.w - tally.correction))
                lots.append(tally.lots)
            }
            contents.lots = (0..<Self.lotCount).map { lot in lots.map { Double($0[lot]) } }
            return contents
        }

        /// Moves a mean back into its cell, which it can leave where positive and negative weights nearly cancel.
        private static func confined(_ sums: SIMD4<Int64>, from darkest: SIMD3<Int64>) -> SIMD4<Int64> {
            let first = SIMD4(darkest, 1) &* sums.w
            let last = SIMD4(darkest &+ 7, 1) &* sums.w
            return sums.clamped(lowerBound: pointwiseMin(first, last), upperBound: pointwiseMax(first, last))
        }
    }
}
