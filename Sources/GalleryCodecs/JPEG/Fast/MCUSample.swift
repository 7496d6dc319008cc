import GalleryColor

/// Samples MCUs at random from those that touch a survey's areas, a row at a time.
struct MCUSample {
    struct Draw {
        let row: Int
        let column: Int
        /// One over its chance of being drawn.
        let weight: Double
    }

    /// The survey's areas, in MCUs. Neighboring areas may share some.
    private let areas: [PixelArea]
    /// The chance of drawing an MCU whose worth is 1, the average.
    private let chance: Double
    private var lottery = Lottery()

    /// Takes about `count` MCUs for each unit of the request's effort.
    init(of request: Survey.Request, count: Double, coding: JPEGCoding) {
        areas = request.areas.filter { $0.pixelCount > 0 }.map { area in
            PixelArea(
                x: area.x.lowerBound
                    / coding.mcuWidth..<area.x.upperBound.dividedRoundingUp(by: coding.mcuWidth),
                y: area.y.lowerBound
                    / coding.mcuHeight..<area.y.upperBound.dividedRoundingUp(by: coding.mcuHeight))
        }
        chance =
            max(count * request.effort, request.leastPatches) / Double(areas.reduce(0) { $0 + $1.pixelCount })
    }

    /// Calls `body` with the column and weight of each MCU drawn. `worthBefore` gives the total worth of the
    /// MCUs before a column. An MCU's chance is in proportion to its worth, which is 1 on average.
    mutating func draw(
        inRow row: Int, worthBefore: (Int) -> Double, _ body: (_ column: Int, _ weight: Double) -> Void
    ) {
        var done = 0
        for area in areas.filter({ $0.y.contains(row) }).sorted(by: { $0.x.lowerBound < $1.x.lowerBound }) {
            let columns = area.x.clamped(to: done..<Int.max)
            done = max(done, area.x.upperBound)
            guard chance < 1 else {
                for column in columns { body(column, 1) }
                continue
            }
            let chance = chance
            let start = worthBefore(columns.lowerBound)
            func chanceBefore(_ index: Int) -> Double {
                chance * (worthBefore(columns.lowerBound + index) - start)
            }
            lottery.draw(among: columns.count, chanceBefore: chanceBefore) { index in
                body(columns.lowerBound + index, 1 / (chanceBefore(index + 1) - chanceBefore(index)))
            }
        }
    }
}
