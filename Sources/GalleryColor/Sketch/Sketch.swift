/// The upright picture, averaged down to at most 100 pixels a side. Placeholders and hashes are made from it.
package struct Sketch {
    let picture: SmallPicture
    /// `picture` composited over the backdrop, or else over its own mean color.
    let flattened: SmallPicture
    /// The size that keeps the picture's proportions. A thin `picture` has a wider short side than this.
    let shape: (width: Int, height: Int)
    /// Whether the picture was reduced, and is so elongated that few pixels are left on its shorter side.
    let isThin: Bool

    init(picture: SmallPicture, backdrop: SIMD3<Double>, shape: (width: Int, height: Int), isThin: Bool) {
        self.picture = picture
        self.shape = shape
        self.isThin = isThin
        flattened =
            picture.isOpaque
            ? picture
            : SmallPicture(width: picture.width, height: picture.height) { x, y in
                let pixel = picture.levels(x: x, y: y)
                return SIMD4(backdrop + (SIMD3(pixel.x, pixel.y, pixel.z) - backdrop) * (pixel.w / 255), 255)
            }
    }
}

/// Makes a sketch of an image's pixels, which it takes a run at a time, in any order.
package struct Sketcher {
    private static let longerSide: Int = 100

    /// A shorter side below this means an aspect ratio beyond 5:2, which no screen or ordinary camera has.
    private static let thinSide: Int = 40
    /// The least shorter side of a thin sketch. With fewer pixels, the hashes' waves could not be told apart.
    /// Any value up to 21 leaves a ThumbHash's layout unchanged.
    private static let leastSide: Int = 12

    private let shape: (width: Int, height: Int)
    private let isThin: Bool
    private let orientation: Orientation
    private let columns: Int
    private let rows: Int
    private var grid: AreaGrid

    /// The size is the stored one, before `orientation` turns the image upright.
    package init(width: Int, height: Int, orientation: Orientation = .upright) {
        let longer = max(width, height, Self.longerSide)
        func reduced(_ side: Int) -> Int { max((2 * side * Self.longerSide + longer) / (2 * longer), 1) }
        self.orientation = orientation
        shape = orientation.size(width: reduced(width), height: reduced(height))
        isThin = longer > Self.longerSide && min(shape.width, shape.height) < Self.thinSide
        columns = max(reduced(width), isThin ? Self.leastSide : 1)
        rows = max(reduced(height), isThin ? Self.leastSide : 1)
        grid = AreaGrid(width: width, height: height, columns: columns, rows: rows)
    }

    /// Adds a run, or only its part within `area`.
    package mutating func add(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea? = nil) {
        grid.add(run, at: placement, within: area ?? grid.canvas)
    }

    /// The sketch, or nil if no pixel is visible. Areas that got no pixels take the mean color. `correction`
    /// gives the levels to add at a position in the stored image, in fractions of its size.
    package mutating func finish(
        backdrop: SRGBColor?, correction: (_ x: Double, _ y: Double) -> SIMD3<Double> = { _, _ in .zero }
    ) -> Sketch? {
        grid.flush()
        let mean = grid.meanLevels
        guard mean.w > 0 else { return nil }
        let size = orientation.size(width: columns, height: rows)
        let swapsAxes = orientation.swapsAxes
        let reversesX = orientation.reversesX
        let reversesY = orientation.reversesY
        let picture = SmallPicture(width: size.width, height: size.height) { x, y in
            let (across, down) = swapsAxes ? (y, x) : (x, y)
            let column = reversesX ? columns - 1 - across : across
            let row = reversesY ? rows - 1 - down : down
            let shift = correction(
                (Double(column) + 0.5) / Double(columns), (Double(row) + 0.5) / Double(rows))
            return grid.levels(column: column, row: row, missing: mean) + SIMD4(shift, 0)
        }
        return Sketch(
            picture: picture, backdrop: backdrop?.levels ?? SIMD3(mean.x, mean.y, mean.z), shape: shape,
            isThin: isThin)
    }
}
