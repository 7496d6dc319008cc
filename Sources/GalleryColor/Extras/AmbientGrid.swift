/// Nine colors that say where a picture's colors lie: the means of a 3×3 grid.
public struct AmbientGrid: Hashable, Sendable {
    package static let side: Int = 3

    /// The colors, row by row from the top left.
    public let colors: [SRGBColor]

    /// Creates a grid, or nil unless there are nine colors.
    public init?(colors: [SRGBColor]) {
        guard colors.count == Self.side * Self.side else { return nil }
        self.colors = colors
    }

    init(of picture: SmallPicture) {
        let means = picture.averaged(width: Self.side, height: Self.side)
        self.init { means.color(x: $0 % Self.side, y: $0 / Self.side) }
    }

    init(colorOfCell: (Int) -> SRGBColor) { colors = (0..<Self.side * Self.side).map(colorOfCell) }

    fileprivate init?(_ value: FieldValue) {
        guard let colors = try? value.asList().map({ try $0.asColor() }) else { return nil }
        self.init(colors: colors)
    }
}

extension ExtraDefinition {
    static let ambient = ExtraDefinition(
        style: .color,
        source: .sketch { .list(AmbientGrid(of: $0.flattened).colors.map(FieldValue.init)) },
        accepts: { AmbientGrid($0) != nil })
}

extension MeasuredImage {
    /// The whole picture's nine colors, with transparency composited over the backdrop or the mean color.
    public var ambient: AmbientGrid? { extras.values[.ambient].flatMap(AmbientGrid.init) }
}
