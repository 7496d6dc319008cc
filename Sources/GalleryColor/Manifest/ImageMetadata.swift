/// What a file says about its picture. It never holds the location.
public struct ImageMetadata: Hashable, Sendable {
    /// When it was taken, such as `2024-05-01T18:30:00`, with the offset from UTC if that is known.
    public package(set) var taken: String?
    /// What it shows.
    public package(set) var description: String?
    /// Who made it, with semicolons between several names.
    public package(set) var creator: String?
    /// The copyright notice.
    public package(set) var copyright: String?
    /// Whether it has more frames than the one that was measured.
    public package(set) var isAnimated: Bool = false

    package init() {}
}
