import GalleryColor

/// The options that add fields to a record.
package enum RecordOptions {
    package static let include = Option<Set<Extra>>.text(
        "include", "LIST", expecting: "all, or some of \(extraNames) with commas between them",
        help: "Add fields from the same decode: all, or some of \(extraNames)."
    ) { list in
        let names = list.lowercased().split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
        guard names.allSatisfy({ $0 == "all" || Extra(rawValue: $0) != nil }) else { return nil }
        return names.contains("all") ? Extra.all : Set(names.compactMap(Extra.init))
    }
    private static let extraNames: String = Extra.allCases.map(\.rawValue).joined(separator: ", ")

    package static let metadata = Option.flag(
        "metadata",
        help: "Add the capture time, title, description and credits that the file has. Never the location.")
    package static let tone = Option<BackgroundTone>.choice(
        "tone", "TONE", help: "Also write each color as it is in this tone, for a page to use.")
}

extension Invocation {
    package var extras: Set<Extra> { Set(all(RecordOptions.include).joined()) }
}
