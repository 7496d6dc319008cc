/// Formats that are recognized only to be refused by name.
extension ImageFormat {
    static let cameraRaw = ImageFormat(
        id: "raw", title: "camera raw",
        extensions: [
            "dng", "cr2", "cr3", "crw", "nef", "nrw", "arw", "sr2", "orf", "rw2", "raf", "pef", "srw", "x3f",
            "raw",
        ]
    ) { $0.isCameraRaw }

    static let jpeg2000 = ImageFormat(
        id: "jp2", title: "JPEG 2000", extensions: ["jp2", "j2k", "jpf", "jpx"]
    ) { $0.startsWith("\0\0\0\u{c}jP  ", "\u{ff}O\u{ff}Q") }

    static let photoshop = ImageFormat(id: "psd", title: "Photoshop", extensions: ["psd", "psb"]) {
        $0.head.has("8BPS")
    }

    static let icon = ImageFormat(id: "ico", title: "ICO", extensions: ["ico"]) {
        $0.head.has("\0\0\u{1}\0") && $0.head.integer(at: 4) > 0 && $0.head.has("\0", at: 5)
    }

    static let svg = ImageFormat(id: "svg", title: "SVG", extensions: ["svg", "svgz"]) {
        $0.isMarkup && !$0.isWebPage && $0.head.mentions("<svg")
    }
}
