extension Picture {
    /// A PNG with an XMP packet as Lightroom writes it. The keys are XMP names, such as `xmp:Rating`.
    func png(xmp properties: [String: String]) -> [UInt8] {
        let attributes = properties.sorted { $0.key < $1.key }.map { "\($0.key)=\"\($0.value)\"" }
        let packet = """
            <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
            <rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
            xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
            \(attributes.joined(separator: " "))/></rdf:RDF></x:xmpmeta>
            """
        return png(("iTXt", ascii("XML:com.adobe.xmp\0\0\0\0\0" + packet)))
    }
}
