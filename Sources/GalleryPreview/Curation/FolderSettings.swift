import GalleryColor
import GalleryRecords
import GallerySystem

/// What a folder's `gallery.txt` says: lines of `key: value`, and after a blank line, an introduction.
struct FolderSettings: Sendable {
    enum Key: String, CaseIterable {
        case title, address, cover, first, hide, sort, link

        var mayRepeat: Bool { [.first, .hide, .link].contains(self) }
    }

    struct Line: Sendable {
        let key: Key
        let value: String
        /// The file and the line's number, to start a message with.
        let source: String

        var mismatch: String { "\(source): '\(value)' matches no picture or subfolder" }
    }

    private static let keyNames: [String] = Key.allCases.map(\.rawValue)
    /// What people put between a key and its value. The last is the colon of Chinese and Japanese keyboards.
    private static let separators: String = ":=\u{ff1a}"

    private(set) var introduction: [String] = []
    /// One message for each line that is wrong.
    private(set) var faults: [String] = []
    /// Lines of the introduction that may be a mistyped `hide`. Each is a fault if its value names anything.
    private(set) var suspects: [Line] = []
    /// Whether the keys so far were all typed in lower case. Nil before the first.
    private var hasLowercaseKeys: Bool?
    private var linesOfKeys: [Key: [Line]] = [:]

    init(text: String, file: ImagePath) {
        var followsBlankLine = false
        var prose: [String] = []
        let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(\.trimmed)
        for (number, line) in zip(1..., lines) {
            let source = "\(file): line \(number)"
            if !prose.isEmpty || (followsBlankLine && startsIntroduction(line)) {
                prose.append(line)
                checkIsNoSetting(line, at: source)
            } else if line.isEmpty {
                followsBlankLine = true
            } else if !line.hasPrefix("#") {
                followsBlankLine = false
                if let fault = add(line, at: source) { faults.append("\(source): \(fault)") }
            }
        }
        // People break long lines by hand.
        introduction = prose.joined(separator: "\n").paragraphs.map(\.oneLine)
    }

    subscript(key: Key) -> [Line] { linesOfKeys[key] ?? [] }

    var title: String? { self[.title].first?.value.oneLine }
    var address: String? { self[.address].first.flatMap { Addresses.typed($0.value) } }
    var order: PictureOrder? { self[.sort].first.flatMap { PictureOrder(rawValue: $0.value.lowercased()) } }
    var links: [MenuLink] { self[.link].compactMap { MenuLink($0.value) } }

    /// Adds a `key: value` line, and returns what is wrong with it, if anything.
    private mutating func add(_ line: String, at source: String) -> String? {
        guard let (name, value) = Self.parts(of: line) else {
            return "expected 'key: value'; an introduction goes after a blank line"
        }
        guard let key = Key(rawValue: name.lowercased()) else {
            let advice = Suggestion.advice(for: name, among: Self.keyNames)
            return "unknown key '\(name)'"
                + (advice.isEmpty ? "; the keys are \(Self.keyNames.joined(separator: ", "))" : advice)
        }
        hasLowercaseKeys = hasLowercaseKeys != false && name == key.rawValue
        guard !value.isEmpty else { return "'\(key)' has no value" }
        guard key.mayRepeat || self[key].isEmpty else { return "'\(key)' is given twice" }
        if let expected = Self.expectation(unmetBy: value, for: key) {
            return "'\(key)' takes \(expected), not '\(value)'"
        }
        linesOfKeys[key, default: []].append(Line(key: key, value: value, source: source))
        return nil
    }

    /// Catches a setting in the introduction, where a `hide` would publish both the picture and its name. A
    /// line such as "First: we climbed" is prose, though.
    private mutating func checkIsNoSetting(_ line: String, at source: String) {
        let word = line.prefix(while: \.isLetter)
        let gap = line[word.endIndex...].prefix { $0.isWhitespace || Self.separators.contains($0) }
        let value = String(line[gap.endIndex...])
        let key = Key(rawValue: word.lowercased())
        let isLabel = !gap.allSatisfy(\.isWhitespace)
        if let key, gap.contains(":"), key == .hide || word == key.rawValue {
            faults.append(
                "\(source): '\(word):' stands in the introduction; move it above that, or reword it")
        } else if isLabel || key == .hide, value.contains(where: { $0.isLetter || $0.isNumber }) {
            suspects.append(Line(key: .hide, value: value, source: source))
        }
    }

    /// Whether a line after a blank one starts the introduction: it is no setting, comment or mistyped key.
    private func startsIntroduction(_ line: String) -> Bool {
        guard !line.isEmpty, !line.hasPrefix("# ") else { return false }
        guard let name = Self.parts(of: line)?.name else { return true }
        guard name != name.lowercased() else {
            return Suggestion.advice(for: name, among: Self.keyNames).isEmpty
        }
        return hasLowercaseKeys == true || Key(rawValue: name.lowercased()) == nil
    }

    private static func parts(of line: String) -> (name: String, value: String)? {
        line.firstIndex(of: ":").map { (line[..<$0].trimmed, line[$0...].dropFirst().trimmed) }
    }

    private static func expectation(unmetBy value: String, for key: Key) -> String? {
        switch key {
        case .address where Addresses.typed(value) == nil:
            "up to \(Addresses.longestAlbumName) letters, digits, hyphens and underscores, "
                + "other than \(Addresses.reserved.sorted().joined(separator: " or "))"
        case .sort where PictureOrder(rawValue: value.lowercased()) == nil:
            "one of \(PictureOrder.allCases.map(\.rawValue).joined(separator: ", "))"
        case .link where MenuLink(value) == nil:
            "LABEL | URL, where the URL is relative or starts with https:, http:, mailto: or tel:"
        default: nil
        }
    }
}
