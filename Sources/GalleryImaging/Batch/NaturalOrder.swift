import GalleryColor

/// Sorts names in natural order: 2 before 10, ignoring case. It never depends on the locale.
package enum NaturalOrder {
    package static func sorted<Item>(_ items: [Item], by name: (Item) -> ImagePath) -> [Item] {
        items.map { (key: key(for: name($0)), item: $0) }
            .sorted {
                $0.key == $1.key
                    ? name($0.item).bytes.lexicographicallyPrecedes(name($1.item).bytes)
                    : $0.key.lexicographicallyPrecedes($1.key)
            }
            .map(\.item)
    }

    /// The lower-case name, with each number as "0", its length, and its digits without leading zeros.
    /// The dot sorts first, so that `a.jpg` comes before `a copy.jpg` and `a-2.jpg`.
    private static func key(for name: ImagePath) -> [UInt8] {
        let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
        var rest = Array(name.description.lowercased().utf8)[...]
        var key: [UInt8] = []
        while let byte = rest.first {
            let number = rest.prefix(while: digits.contains)
            if number.isEmpty {
                key.append(byte == UInt8(ascii: ".") ? 0 : byte)
            } else {
                let significant = number.drop { $0 == digits.lowerBound }
                key += [digits.lowerBound, UInt8(clamping: significant.count)] + significant
            }
            rest = rest.dropFirst(max(number.count, 1))
        }
        return key
    }
}
