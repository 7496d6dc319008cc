/// Turns a gallery's scroll offset into the ambient background between two pages, by blending nine cells.
///
/// ```swift
/// let flat = BackgroundCalculator(colors: records.map(\.color), pageWidth: 390)
/// let field = AmbientCalculator(grids: records.map(\.ambient), calculator: flat).grid(at: 540).picture()
/// ```
public struct AmbientCalculator: Hashable, Sendable {
    /// One calculator for each cell, row by row.
    package let cells: [BackgroundCalculator]

    /// Takes the layout, tone and other settings of `calculator`. A page without a grid gets a flat color.
    public init(grids: [AmbientGrid?], calculator: BackgroundCalculator) {
        cells = (0..<AmbientGrid.side * AmbientGrid.side).map { cell in
            var copy = calculator
            copy.colors = calculator.colors.enumerated().map { page, color in
                (page < grids.count ? grids[page]?.colors[cell] : nil) ?? color
            }
            return copy
        }
    }

    /// The nine colors at a scroll offset.
    public func grid(at offset: Double) -> AmbientGrid { AmbientGrid { cells[$0].color(at: offset) } }
}
