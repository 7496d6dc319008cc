import GalleryCodecs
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
        func row(_ name: String, _ detail: String, _ library: OptionalLibrary?) -> String {
            let state =
                library.map { $0.problem.map { "missing: " + $0.message } ?? "available (\($0.name))" }
                ?? "available"
            return "  " + name.padded(to: 14) + detail.padded(to: 29) + state
        }
        let read = ImageFormat.all.filter(\.isRead).map { format in
            // An ordinary HEIC takes any one of three libraries.
            let choices: [OptionalLibrary] =
                format.id == "heic" ? [.avcodec, .de265, .heif] : format.library.map { [$0] } ?? []
            let library = choices.first(where: \.isAvailable) ?? choices.last
            return row(format.title, format.extensions.map { "." + $0 }.joined(separator: " "), library)
        }
        let features = [
            row("ICC profiles", "color management", .littleCMS), row("Fast inflate", "faster PNG", .isal),
            row("Fast HEVC", "faster HEIC", .avcodec), row("Unusual HEIC", "overlays, other codecs", .heif),
            row("Cache", "--cache", .sqlite),
        ]
        let refused = ImageFormat.all.filter { !$0.isRead }.map(\.title).joined(separator: ", ")
        let lines =
            ["Formats:"] + read + ["", "Features:"] + features + [
                "", "Recognized, but not read:", "  " + refused,
            ]
        try console.output.print(lines.joined(separator: "\n"))
    }
}
