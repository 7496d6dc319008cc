/// Recognizes descriptions that cameras and apps fill in automatically, as opposed to ones a person wrote.
struct Boilerplate {
    /// Stock descriptions, reduced to their lower-case letters. Many are the stems of numbered file names.
    private static let whole: Set<String> = [
        "default", "xdefault", "untitled", "unknown", "none", "null", "image", "picture", "photo",
        "screenshot", "mybeautifulpicture", "img", "imgp", "dsc", "dscf", "dscn", "dji", "pxl", "gopr",
        "pict",
        "samsung", "sanyo", "binarycomment", "cameraphone", "mmexport", "oplus", "backcamera", "frontcamera",
    ]
    /// The shooting modes that Huawei phones write as a description. They match even if the make is missing.
    private static let modes: Set<String> = [
        "dav", "hdr", "hdrpl", "mde", "cof", "sdr", "dig", "rbt", "rpt", "ptr", "bty", "btr", "edf", "fbt",
        "nor", "oznor", "ozedf", "rhdr", "smart", "qrf",
    ]
    /// Modes that are also ordinary words, so they match only for `makesWithModes`.
    private static let wordModes: Set<String> = ["soft", "vivi", "smartcapture"]
    private static let makesWithModes: Set<String> = ["huawei", "honor"]
    private static let starts: [String] = [
        "dcim\\", "dcim/", "created with gimp", "created with the gimp", "processed with vsco", "maker:",
        "exif_", "filter: 0;", "mediatek camera", "processed with snapseed",
        "lead technologies", "file written by adobe", "autosave-file vom", "acd systems digital",
        "<digimax", "<kenox", "<vluu", "<samsung",
    ]
    /// Camera makers, which are matched when a file names no make.
    private static let makers: Set<String> = [
        "agfaphoto", "canon", "casio", "epson", "fujifilm", "hp", "jvc", "kodak", "konica", "leica",
        "minolta",
        "nikon", "olympus", "panasonic", "pentax", "ricoh", "samsung", "sanyo", "sony", "toshiba",
    ]
    /// Words that no person would describe a picture with.
    private static let jargon: Set<String> = ["csc", "dcf", "dsc", "exif", "jpeg", "stillcamera"]
    /// Words that add no meaning next to jargon or a camera's name.
    private static let fillers: Set<String> = [
        "cam", "camera", "digital", "image", "photo", "picture", "pictures", "still",
    ]
    private static let endings: [String] = [
        "digitalcamera", "digitalgamecamera", "digitalstillcamera", "digitalcam",
    ]
    /// The most letters in a maker's name plus one of the `endings`. A sentence about a camera is longer.
    private static let longestCameraPhrase: Int = 32
    private static let fileEndings: [String] = [".jpg", ".jpeg", ".heic", ".png", ".tif", ".dng"]

    private let stem: String
    private let make: [String]
    private let model: [String]

    init(fileName: String, make: String?, model: String?) {
        stem = fileName.lowercased().split(separator: ".").dropLast().joined(separator: ".")
        self.make = Self.words(of: make ?? "")
        self.model = Self.words(of: model ?? "")
    }

    func matches(_ text: String) -> Bool {
        let lower = text.lowercased()
        let letters = lower.filter(\.isLetter)
        let isOneWord = !text.contains(" ")
        // "IMG_1234" is a file's name, but "Untitled, 1987" is a title.
        let isNumberedTitle = !isOneWord && text.contains(where: \.isNumber)
        let isPunctuation = text.allSatisfy { $0.isASCII && !$0.isLetter && !$0.isNumber }
        let isStockWord =
            (Self.whole.contains(letters) && !isNumberedTitle) || Self.modes.contains(text)
            || isMixOfModes(text)
        let isAppsNote = Self.starts.contains(where: lower.hasPrefix) || (isOneWord && text.hasPrefix("_"))
        let isOwnNumber = lower == stem && text.contains(where: \.isNumber) && isOneWord
        let isFileName = isOwnNumber || Self.fileEndings.contains(where: lower.hasSuffix)
        return isPunctuation || isStockWord || isAppsNote || isFileName || namesCamera(text)
            || Self.isSettings(text)
    }

    /// Whether an Exif description is likely an unlisted shooting mode, judging by its shortness. If a person
    /// wrote so short a word, it is also in XMP or IPTC, where this test is not applied.
    func isShootingMode(_ text: String) -> Bool {
        mayBeMode(text) && (text.count <= 3 || Self.wordModes.contains(text))
    }

    private func mayBeMode(_ text: String) -> Bool {
        make.contains(where: Self.makesWithModes.contains) && text.first?.isLowercase == true
            && text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_") }
    }

    /// Whether the text is modes run together, such as "fbtmdn", "cofnor" or "sdrHDR", and not a word.
    private func isMixOfModes(_ text: String) -> Bool {
        guard mayBeMode(text), text.count > 3 else { return false }
        let letters = Array(text)
        let parts = stride(from: 0, to: letters.count, by: 3).map { String(letters[$0...].prefix(3)) }
        let isUnspeakable = parts.allSatisfy { part in
            Self.modes.contains(part) || (part.count == 3 && !part.contains(where: "aeiouy".contains))
        }
        return isUnspeakable || !text.allSatisfy(\.isLowercase)
    }

    /// Whether the text consists only of the camera's name, jargon, fillers and numbers.
    private func namesCamera(_ text: String) -> Bool {
        let words = Self.words(of: text)
        let letters = text.lowercased().filter(\.isLetter)
        let isShouted = text == text.uppercased()
        if isShouted, letters.count <= Self.longestCameraPhrase,
            Self.endings.contains(where: letters.hasSuffix)
        {
            return true
        }
        if !model.isEmpty, words == model { return true }

        let fillers = words.count(where: Self.fillers.contains)
        let names = Set(make + model).union(make.isEmpty || fillers > 1 ? Self.makers : [])
        let rest = words.filter { !Self.fillers.contains($0) && !$0.allSatisfy(\.isNumber) }
        guard rest.allSatisfy({ names.contains($0) || Self.jargon.contains($0) }) else { return false }
        if rest.isEmpty { return words.count > 1 && words.first == "digital" }
        // "Olympus" may be the mountain, and "Apple 2" the second of some fruit.
        // With no make to go by, "Kodak camera" may be a picture of one.
        let startsShouted = text.prefix(2).allSatisfy(\.isUppercase)
        let hasFiller = fillers > (make.isEmpty && !startsShouted ? 1 : 0)
        let hasWholeModel = !model.isEmpty && model.allSatisfy(words.contains)
        return hasFiller || hasWholeModel || rest.contains(where: Self.jargon.contains)
            || (isShouted && !make.isEmpty)
    }

    /// Drones and scientific tools write lists such as "Type=N, Mode=P", JSON, or a firmware version.
    private static func isSettings(_ text: String) -> Bool {
        let words = text.split { $0 == " " || $0 == ";" }
        let isList = words.count > 1 && words.allSatisfy { $0.dropFirst().contains("=") }
        let parts = text.split(separator: ".")
        let isVersion = parts.count > 2 && parts[0] == "0" && parts.joined().allSatisfy(\.isNumber)
        return isList || isVersion || (text.hasPrefix("{\"") && text.hasSuffix("}"))
    }

    /// Splits text into lower-case words. An emoji counts as a word.
    private static func words(of text: String) -> [String] {
        text.lowercased().split { $0.isASCII && !$0.isLetter && !$0.isNumber }.map(String.init)
    }
}
