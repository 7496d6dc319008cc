import GalleryColor
import GalleryOptions
import GalleryPreview

/// The options that the commands with a GALLERY share.
enum PageOptions {
    static let colors = Option.colorList(help: "Use these colors as the pages, instead of images.")
    static let style = Option<GalleryStyle>.choice(
        "style", "STYLE", help: "The kind of background (default: average).")
    static let sort = Option<PictureOrder>.choice(
        "sort", "ORDER",
        help: "Sort the pictures. Sorting by color keeps the background smooth (default: as given).")

    static let explanation: String = """
        GALLERY is folders, images, a saved manifest, or --colors. Left out, it is the first of gallerybg.json, \
        images/, SampleImages/ and the current folder that holds a gallery.
        """
}
