/// Stratified sampling: draws once from each unit of accumulated chance, at a pseudo-random point in it. That
/// spreads the draws over the picture without following any pattern in it, the same way on every run.
struct Lottery {
    private var state: UInt64 = 1
    private var draws: Double = 0
    private var passed: Double = 0
    private var next: Double = 0.5

    /// Goes through `count` more items, and calls `body` with each that is drawn.
    mutating func draw(among count: Int, chanceBefore: (Int) -> Double, _ body: (Int) -> Void) {
        let total = chanceBefore(count)
        while next < passed + total {
            var low = 0
            var high = count
            while high - low > 1 {
                let middle = (low + high) / 2
                if passed + chanceBefore(middle) <= next { low = middle } else { high = middle }
            }
            body(low)
            state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
            draws += 1
            next = draws + Double(state >> 40) / Double(1 << 24)
        }
        passed += total
    }
}
