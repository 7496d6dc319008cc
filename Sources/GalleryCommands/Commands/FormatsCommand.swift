import GalleryCodecs
import GalleryColor
import GalleryImaging
import GalleryOptions
import GallerySystem

extension Command {
    static let formats = Command(
        name: "formats", summary: "Show what can be read here, and which package adds the rest.",
        synopsis: "",
        examples: [("", "List the formats and the optional features.")]
    ) { invocation, console in
        try invocation.refuseOperands()
        func row(_ name: String, _ detail: String, library: String?, problem: ImageError?) -> String {
            let state =
                problem.map { "missing: " + $0.message } ?? library.map { "available (\($0))" } ?? "available"
            return "  " + name.padded(to: 14) + detail.padded(to: 29) + state
        }
        func row(_ name: String, _ detail: String, _ library: OptionalLibrary) -> String {
            row(name, detail, library: library.name, problem: library.problem)
        }
        let read = GalleryAnalyzer.formats.map {
            row(
                $0.title, $0.extensions.prefix(5).map { "." + $0 }.joined(separator: " "),
                library: $0.library,
                problem: $0.problem)
        }
        let features = [
            row("ICC tables", "profiles for CMYK", .littleCMS),
            row("Fast inflate", "faster PNG", .isal),
            row("Fast HEVC", "faster HEIC", .avcodec), row("Unusual HEIC", "overlays, other codecs", .heif),
            row("XML", "XMP metadata, icons", .expat), row("Cache", "--cache", .sqlite),
        ]
        let optional = GalleryAnalyzer.formats.filter { !$0.isDefault }.map(\.id).joined(separator: ",")
        let lines =
            ["Formats:"] + read + ["", "Features:"] + features + [
                "", "Passed over in folders, unless --formats names them:", "  " + optional,
            ]
        try console.output.print(lines.joined(separator: "\n"))
    }
}
