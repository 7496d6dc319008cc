import Foundation
import Testing

/// Placeholder hashes and their decoded pixels from the reference implementations: the ThumbHash crate and
/// Wolt's BlurHash encoder, through their Python packages.
struct ReferenceHashes: Decodable {
    let thumbHash: String
    let thumbHashPixels: [UInt8]
    let blurHash: String
    let blurHashPixels: [UInt8]

    private static let script = """
        import base64, json, sys
        import blurhash, fast_thumbhash
        from PIL import Image
        found = []
        for width, height, rgba in json.load(open("in.json")):
            thumb = bytes(fast_thumbhash.rgba_to_thumb_hash(width, height, bytes(rgba)))
            image = Image.frombytes("RGBA", (width, height), bytes(rgba)).convert("RGB")
            blur = blurhash.encode(image, *((3, 4) if height > width else (4, 3)))
            found.append({
                "thumbHash": base64.b64encode(thumb).decode(),
                "thumbHashPixels": list(fast_thumbhash.thumb_hash_to_rgba(thumb)[2]),
                "blurHash": blur, "blurHashPixels": list(blurhash.decode(blur, 8, 6).convert("RGBA").tobytes())})
        json.dump(found, open(sys.argv[1], "w"))
        """

    static let isAvailable =
        (try? Tool.convert(["a.py": ascii("import blurhash, fast_thumbhash, PIL")], "python3 a.py")) != nil

    static func of(_ pictures: [Picture]) throws -> [ReferenceHashes] {
        let input = pictures.map { "[\($0.width), \($0.height), \($0.samples(4))]" }.joined(separator: ",")
        let output = try Tool.convert(
            ["a.py": ascii(script), "in.json": ascii("[\(input)]")], "python3 a.py out.json")
        return try JSONDecoder().decode([ReferenceHashes].self, from: Data(output))
    }
}
