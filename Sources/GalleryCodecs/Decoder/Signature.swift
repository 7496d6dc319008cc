import GalleryColor

/// The start of a file, and the tests on it that take more than one comparison.
struct Signature {
    let source: ByteSource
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

    var isMarkup: Bool { head.first { $0 > 0x20 && $0 < 0x80 } == UInt8(ascii: "<") }

    var isWebPage: Bool {
        isMarkup && ["<html", "<HTML", "<!DOCTYPE html", "<!doctype html"].contains(where: head.mentions)
    }

    /// The error for a file that matches no format.
    var refusal: ImageError {
        isVideo
            ? ImageError(.unsupported, "it is a video, and only pictures are read; export a frame")
            : ImageError(.notAnImage, explanation)
    }

    /// MP4 and its kin, old QuickTime, AVI, Matroska and WebM, MPEG, Windows Media, and Flash.
    private var isVideo: Bool {
        (hasBrand("isom", "iso2", "mp41", "mp42", "qt  ", "M4V ", "3gp4", "3gp5", "avc1")
            && !hasBrand("M4A "))
            || ["moov", "mdat", "wide"].contains { head.has($0, at: 4) } || head.has("AVI LIST", at: 8)
            || startsWith("\u{1a}E\u{df}\u{a3}", "\0\0\u{1}\u{ba}", "0&\u{b2}u", "FLV\u{1}")
    }

    private var explanation: String {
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
