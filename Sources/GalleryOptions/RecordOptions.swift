import GalleryColor

/// The options that add fields to a record.
package enum RecordOptions {
    package static let include = Option<Set<Extra>>.text(
        "include", "LIST", expecting: "all, or some of \(extraNames) with commas between them",
        help: "Add fields from the same decode: all, or some of \(extraNames)."
    ) { list in
        let names = list.lowercased().split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
        let extras = Set(names.flatMap { $0 == "all" ? Extra.all : [Extra(rawValue: $0)] })
        return extras.isSubset(of: Extra.all) ? extras : nil
    }
    private static let extraNames: String = ExtraDefinition.all.map(\.extra.rawValue).joined(separator: ", ")

    package static let metadata = Option.flag(
        "metadata",
        help: "Add the capture time, title, description and credits that the file has. Never the location.")
    package static let tone = Option<BackgroundTone>.choice(
        "tone", "TONE", help: "Also write each color as it is in this tone, for a page to use.")
}

extension Invocation {
    package var extras: Set<Extra> { Set(all(RecordOptions.include).joined()) }
}
