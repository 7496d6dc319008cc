/// The start of a file, and the tests on it that take more than one comparison.
struct Signature {
    private let source: ByteSource
    let head: [UInt8]

    init(source: ByteSource) {
        self.source = source
        head = source.bytes(at: 0, count: 1024)
    }

    func startsWith(_ choices: String...) -> Bool { choices.contains { head.has($0) } }

    /// Whether this is an ISO media file that lists one of `brands`.
    func hasBrand(_ brands: String...) -> Bool {
        let end = min(head.integer(at: 0, size: 4), head.count)
        return head.has("ftyp", at: 4)
            && stride(from: 8, to: end, by: 4).contains { offset in
                brands.contains { head.has($0, at: offset) }
            }
    }

    /// Most raw formats are TIFF files whose first picture is a small preview, which must not pass for the photo.
    var isCameraRaw: Bool {
        if startsWith("IIRO", "IIRS", "MMOR", "IIU\0", "FUJIFILMCCD", "FOVb") || hasBrand("crx ") {
            return true
        }
        guard startsWith("II*\0", "MM\0*") else { return head.has("HEAPCCDR", at: 6) }
        let tags = TIFFDirectory(source: source, range: 0..<source.size)
        let sensorDataKinds: [Int?] = [32_803, 34_892]  // A color filter array, and linear raw.
        if tags[.dngVersion] != nil || sensorDataKinds.contains(tags[.photometric]) { return true }
        // An absent subfile type is 0, the full picture. Its lowest bit marks a reduced copy of another.
        let isPreview = (tags[.subfileType] ?? 0) & 1 == 1 && tags[.subdirectories] != nil
        let isCanon = head.has("CR\u{2}\0", at: 8)
        return tags[.make] != nil && (isPreview || isCanon)
    }

    var isMarkup: Bool { head.first { $0 > 0x20 && $0 < 0x80 } == UInt8(ascii: "<") }

    var isWebPage: Bool {
        isMarkup && ["<html", "<HTML", "<!DOCTYPE html", "<!doctype html"].contains(where: head.mentions)
    }

    /// What to say about a file that matches no format.
    var explanation: String {
        if head.isEmpty { return "the file is empty" }
        if isWebPage { return "it is a web page, not an image" }
        if startsWith("{") { return "it is JSON, not an image" }
        if head.has("version https://git-lfs") {
            return "it is a Git LFS pointer, not the image; run git lfs pull"
        }
        if head.has("\0\u{5}\u{16}\u{7}") { return "it is a macOS resource file, not an image" }
        return "it is not an image in any known format"
    }
}
