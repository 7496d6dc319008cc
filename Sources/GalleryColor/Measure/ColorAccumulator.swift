/// Takes an image's pixels a run at a time, in any order, and gives its color.
package struct ColorAccumulator {
    private let areas: [PixelArea]
    private var filter: PixelFilter
    private var tally: ColorTally

    /// Creates an accumulator for an image of this size as stored, before `orientation` turns it upright.
    package init(width: Int, height: Int, orientation: Orientation = .upright, options: MeasureOptions) {
        areas =
            options.region == .whole
            ? [] : options.region.areas(width: width, height: height, orientation: orientation)
        filter = PixelFilter(options: options)
        tally = ColorTally(options: options)
    }

    package mutating func add(_ run: PixelRun, at placement: RunPlacement) {
        if areas.isEmpty { return add(run) }
        for area in areas { add(run[area.indices(ofRun: run.count, at: placement)]) }
    }

    package var measurement: ColorMeasurement { tally.measurement }

    private mutating func add(_ run: PixelRun) {
        if run.count > 0 { filter.filtering(run) { tally.add($0) } }
    }
}
