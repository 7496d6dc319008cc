/// The files in `Web/`, which the build embeds.
package enum WebSource {
    /// The script that makes any page's background follow its gallery.
    package static let script: String =
        "// gallerybg: the background follows the scroll.\n" + compact(PackageResources.gallerybg_js)
    static let pageScript: String = compact(PackageResources.page_js) + compact(PackageResources.zoom_js)
    static let gridScript: String = compact(PackageResources.grid_js)
    static let fieldScript: String = compact(PackageResources.field_js)
    static let gridStyle: String = compact(PackageResources.grid_css)
    static let pageStyle: String = compact(PackageResources.page_css)

    /// A file without its indentation, blank lines and whole-line comments, which visitors have no use for.
    private static func compact(_ file: [UInt8]) -> String {
        let lines = String(decoding: file, as: UTF8.self).split(separator: "\n").map { $0.drop { $0 == " " } }
        return lines.filter { !$0.hasPrefix("//") && !$0.hasPrefix("/*") }.map { $0 + "\n" }.joined()
    }
}
