/// Tells the descriptions that cameras and apps fill in by themselves from those that a person wrote.
struct Boilerplate {
    /// Whole descriptions, as `letters(of:)` leaves them. Many are the stems of numbered file names.
    private static let whole: Set<String> = [
        "default", "xdefault", "untitled", "unknown", "none", "null", "image", "picture", "photo",
        "screenshot", "mybeautifulpicture",
        "img", "imgp", "dsc", "dscf", "dscn", "dji", "pxl", "gopr", "pict", "sonydsc", "exifjpegpicture",
        "exifjpeg", "jpegimage", "samsung", "samsungcsc", "sanyo", "binarycomment", "cameraphone",
        "mmexport",
    ]
    /// Huawei's phones name the shooting mode, in lower case.
    private static let modes: Set<String> = [
        "dav", "hdr", "hdrpl", "mde", "cof", "sdr", "dig", "rbt", "rpt", "ptr", "bty", "btr", "edf", "fbt",
        "nor",
        "oznor", "ozedf", "rhdr", "smart", "qrf",
    ]
    private static let starts: [String] = [
        "dcim\\", "dcim/", "created with gimp", "created with the gimp", "processed with vsco", "maker:",
        "lead technologies",
        "<digimax", "<kenox", "<vluu", "<samsung",
    ]
    private static let endings: [String] = ["digitalcamera", "digitalstillcamera", "digitalcam"]
    /// A maker's name and one of the `endings` are no longer than this, unlike a sentence about a camera.
    private static let longestCameraPhrase: Int = 32
    private static let fileEndings: [String] = [".jpg", ".jpeg", ".heic", ".png", ".tif", ".dng"]

    let fileName: String
    let camera: String?

    func matches(_ text: String) -> Bool {
        let lower = text.lowercased()
        let letters = Self.letters(of: text)
        let stem = fileName.lowercased().split(separator: ".").dropLast().joined(separator: ".")
        // "IMG_1234" is a file's name, but "Untitled, 1987" is a title.
        let isNumberedTitle = text.contains(" ") && text.contains(where: \.isNumber)
        let isShouted = text == text.uppercased() && letters.count <= Self.longestCameraPhrase
        let isPunctuation = text.allSatisfy { $0.isASCII && !$0.isLetter && !$0.isNumber }
        let isStockWord = (Self.whole.contains(letters) && !isNumberedTitle) || Self.modes.contains(text)
        let isAppsNote = Self.starts.contains(where: lower.hasPrefix)
        let isCamera =
            lower == camera?.lowercased() || (isShouted && Self.endings.contains(where: letters.hasSuffix))
        let isOwnNumber = lower == stem && text.contains(where: \.isNumber) && !text.contains(" ")
        let isFileName = isOwnNumber || Self.fileEndings.contains(where: lower.hasSuffix)
        return isPunctuation || isStockWord || isAppsNote || isCamera || isFileName
    }

    private static func letters(of text: String) -> String { text.lowercased().filter(\.isLetter) }
}
