/// What a file says about its picture. It never holds the location.
public struct ImageMetadata: Hashable, Sendable {
    /// When the picture was taken, such as `2024-05-01T18:30:00`, with the offset from UTC if known.
    public package(set) var taken: String?
    /// A description of what the picture shows.
    public package(set) var description: String?
    /// Who made the picture, with semicolons between several names.
    public package(set) var creator: String?
    /// The copyright notice.
    public package(set) var copyright: String?
    /// Whether the file has more frames than the one that was measured.
    public package(set) var isAnimated: Bool = false

    package init() {}
}
