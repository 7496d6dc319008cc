internal import CGalleryShims
import GalleryColor

/// The tags and texts of an XML document, in order, as expat reads them. Names keep their prefixes.
package final class ParsedXML {
    package enum Token {
        case opening(name: String, attributes: [String: String])
        case closing
        case text(String)
    }

    /// A DOCTYPE can expand text and attributes, so tokens are limited to twice the input's size plus this.
    private static let spareBytes: Int = 1 << 20

    /// The tokens that were read. If the document has a fault, they end there.
    package private(set) var tokens: [Token] = []
    /// Why the document is not well formed.
    package private(set) var fault: String?

    /// The number of elements read. Reading stops at the first one past the limit, which is counted.
    package private(set) var elementCount: Int = 0

    private let mostElements: Int
    private var pendingText: [UInt8] = []
    private var bytesLeft: Int

    /// Reads text that has been decoded already, whatever encoding it declares.
    package convenience init(_ text: String, for work: String, mostElements: Int = .max) throws(ImageError) {
        // People and programs leave blanks before the declaration, and control codes in text. XML bans both.
        let space = UInt8(ascii: " ")
        let start = text.unicodeScalars.drop { $0.properties.isWhitespace || $0 == "\u{feff}" }
        let bytes = Substring(start).utf8.map { $0 < space && $0 != UInt8(ascii: "\n") ? space : $0 }
        try self.init(bytes: bytes, encoding: "UTF-8", for: work, mostElements: mostElements)
    }

    /// Parses bytes in `encoding`, or else in the encoding that the document declares. Throws only if Expat
    /// or memory is missing. `work` completes the words "cannot …".
    package init(bytes: [UInt8], encoding: String? = nil, for work: String, mostElements: Int)
        throws(ImageError)
    {
        try OptionalLibrary.expat.require(for: work)
        self.mostElements = mostElements
        bytesLeft = 2 * bytes.count + Self.spareBytes
        // Invariant: the callbacks run only during the call, and expat gives them no null name or text.
        let reader = gb_xml_reader(
            context: Unmanaged.passUnretained(self).toOpaque(),
            open: { ParsedXML.at($0).open(name: $1!, attributes: $2!) },
            close: { ParsedXML.at($0).add(.closing) },
            text: { ParsedXML.at($0).addText(UnsafeRawBufferPointer(start: $1, count: Int($2))) })
        fault = gb_xml_parse(bytes, Int32(clamping: bytes.count), encoding, reader).map {
            String(cString: $0)
        }
        // Running out of memory must throw. As a fault of the document, it would only lose the rest of it.
        if fault == "out of memory" {
            throw ImageError(.outOfResources, "cannot \(work): there is not enough memory")
        }
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> ParsedXML {
        Unmanaged.fromOpaque(context!).takeUnretainedValue()
    }

    private func open(name: UnsafePointer<CChar>, attributes list: UnsafePointer<UnsafePointer<CChar>?>)
        -> Bool
    {
        var attributes: [String: String] = [:]
        var pair = list
        while let key = pair[0].map({ String(cString: $0) }), let value = pair[1].map({ String(cString: $0) })
        {
            attributes[key] = value
            bytesLeft -= key.utf8.count + value.utf8.count
            pair += 2
        }
        let name = String(cString: name)
        bytesLeft -= name.utf8.count
        add(.opening(name: name, attributes: attributes))
        elementCount += 1
        return bytesLeft >= 0 && elementCount <= mostElements
    }

    private func addText(_ piece: UnsafeRawBufferPointer) -> Bool {
        pendingText += piece
        bytesLeft -= piece.count
        return bytesLeft >= 0
    }

    private func add(_ tag: Token) {
        if !pendingText.isEmpty { tokens.append(.text(String(decoding: pendingText, as: UTF8.self))) }
        pendingText.removeAll(keepingCapacity: true)
        tokens.append(tag)
    }
}

extension OptionalLibrary {
    /// Reads XMP, SVG and icons.
    package static let expat = OptionalLibrary("Expat", runtime: "libexpat1", headers: "libexpat1-dev") {
        gb_xml_load().rawValue
    }
}
