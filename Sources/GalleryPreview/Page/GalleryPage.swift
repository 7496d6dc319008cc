import GalleryColor
import GalleryImaging
import GalleryMotion

/// One self-contained HTML page that shows a gallery, with a background that follows the scroll.
///
/// ```swift
/// var html = ""
/// try GalleryPage(title: "Places", records: records).write(
///     picture: { .embedded(try analyzer.rendition(of: records[$0].path)) }, to: { html += $0 })
/// ```
public struct GalleryPage: Sendable {
    /// What a page of the gallery shows.
    public enum Picture: Sendable {
        /// A picture stored in the HTML.
        case embedded(Thumbnail)
        /// A picture that loads lazily, by its path from the HTML's folder. The size is as shown upright.
        case linked(ImagePath, width: Int, height: Int)
        /// A message in place of a picture that could not be read.
        case note(String)
        /// Nothing but the background.
        case blank
    }

    /// The title of the document.
    public var title: String
    /// One record a page, which gives its name and color.
    public var records: [ImageRecord]
    /// The color space in which a fade mixes colors.
    public var space: BlendSpace
    /// How the background changes between pages.
    public var transition: PageTransition
    /// A logo that draws itself as the page opens.
    public var logo: SVGIcon?
    /// The kind of background. The records must include the field that it needs. An ambient one always fades.
    public var style: GalleryStyle = .average
    /// The band of lightness that the background keeps to.
    public var tone: BackgroundTone?
    package var captions: CaptionStyle = .name
    package var imprint = Imprint()
    /// The introduction's paragraphs.
    package var introduction: [String] = []
    var place = Place()

    /// An album, as the overview shows it.
    struct Cover {
        /// The aspect ratio of every cover: width over height.
        static let ratio: Double = 4.0 / 3

        let title: String
        let url: String
        /// How many pictures the album has.
        let size: Int
        /// The headings of the groups that start with this album, each with its depth from 0.
        let opens: [(offset: Int, element: Heading)]
        /// Whether the album follows the end of a group, and starts no new one.
        let endsGroup: Bool
    }

    /// The page's role in its site.
    struct Place {
        var isInSite: Bool = false
        /// The name of an album, and its folder as a URL with a slash at its end.
        var album: (title: String, path: String)?
        /// On the overview, one cover for each record.
        var covers: [Cover]?
        /// In an album, the aspect ratio of each figure.
        var ratios: [Double] = []
        /// The picture for the page's link preview.
        var preview: PageFigure.Image.File?

        var hasRows: Bool { covers != nil || !ratios.isEmpty }
        var wayUp: String { album == nil ? "" : "../" }
    }

    /// Creates a page.
    public init(
        title: String = "Gallery", records: [ImageRecord], space: BlendSpace = .srgb,
        transition: PageTransition = .fade, logo: SVGIcon? = nil
    ) {
        self.title = title
        self.records = records
        self.space = space
        self.transition = transition
        self.logo = logo
    }

    /// Hands the HTML to `write` in pieces. It asks for each picture in turn, so only one is held at a time.
    public func write(picture: (_ page: Int) throws -> Picture, to write: (String) throws -> Void) rethrows {
        try self.write(figure: { PageFigure(try picture($0)) }, to: write)
    }
}
