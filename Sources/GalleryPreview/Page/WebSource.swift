/// The files in `Web/`, which the build embeds.
package enum WebSource {
    /// The script that makes any page's background follow its gallery.
    package static let script = String(decoding: PackageResources.gallerybg_js, as: UTF8.self)
    static let pageScript = String(decoding: PackageResources.page_js, as: UTF8.self)
    static let pageStyle = String(decoding: PackageResources.page_css, as: UTF8.self)
}
