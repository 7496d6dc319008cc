/// The kind of background that a page has.
public enum GalleryStyle: String, CaseIterable, Codable, Sendable {
    /// The picture's color.
    case average
    /// The color that a person would name as the picture's color.
    case accent
    /// A smooth field of the picture's nine colors.
    case ambient

    /// What a measurement must include for this style.
    public var extras: Set<Extra> {
        switch self {
        case .average: []
        case .accent: [.accent]
        case .ambient: [.ambient]
        }
    }

    /// A record's one color in this style: the accent if the style and the record have one, else the average.
    public func color(of record: ImageRecord) -> SRGBColor? {
        self == .accent ? record.accent ?? record.color : record.color
    }
}
