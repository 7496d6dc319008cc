import GalleryColor
import GalleryRecords

extension String {
    /// The text with spaces added to make it at least `width` characters.
    func padded(to width: Int) -> String { self + String(repeating: " ", count: Swift.max(width - count, 0)) }
}

extension SRGBColor {
    /// `text` on this color, in 24-bit terminal escapes.
    func swatch(_ text: String = "    ") -> String {
        let back = bytes
        let front = self.text.bytes
        return
            "\u{1b}[48;2;\(back.x);\(back.y);\(back.z)m\u{1b}[38;2;\(front.x);\(front.y);\(front.z)m\(text)\u{1b}[0m"
    }
}
