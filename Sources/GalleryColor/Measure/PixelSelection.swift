/// Selects the pixels to measure: crops to the region, applies the backdrop, and clears ignored colors.
package struct PixelSelection {
    package let areas: [PixelArea]
    var filter: PixelFilter

    /// The size is the stored one, before `orientation` turns the image upright.
    package init(width: Int, height: Int, orientation: Orientation = .upright, options: MeasureOptions) {
        areas = options.region.areas(width: width, height: height, orientation: orientation)
        filter = PixelFilter(options: options)
    }

    package var pixelCount: Int { areas.reduce(0) { $0 + $1.pixelCount } }

    /// Calls `body` with each part of a run that is selected.
    package mutating func select(_ run: PixelRun, at placement: RunPlacement, _ body: (PixelRun) -> Void) {
        for area in areas {
            let indices = area.indices(ofRun: run.count, at: placement)
            if !indices.isEmpty { filter.filtering(run[indices], body) }
        }
    }
}
