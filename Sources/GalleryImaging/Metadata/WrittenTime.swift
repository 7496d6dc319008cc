/// Parses a date and time as metadata writes them. Nothing is checked against the calendar.
///
/// Exif has `2024:05:01 18:30:00`, XMP `2024-05-01T18:30+02:00`, IPTC `20240501 183000+0200`, and PNG `Wed, 1
/// May 2024 18:30:00 GMT`. Any may stop early. An ambiguous date such as `01/05/2024` is not read.
struct WrittenTime {
    private struct Number {
        /// The text between this number and the one before.
        let lead: Substring
        let digits: Substring

        var value: Int { Int(digits) ?? 0 }
        var isSigned: Bool { lead.hasSuffix("+") || lead.hasSuffix("-") }
        /// Whether one separator, and at most one padding character, joins it to the previous field.
        var followsOn: Bool { lead.count <= 2 && lead.first.map(":-/.".contains) == true }
    }

    private static let longestText: Int = 80
    /// Higher than any four-digit UTC offset, so that an offset is not mistaken for a year.
    private static let earliestYear: Int = 1500
    private static let months: [String] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
        "november", "december",
    ]
    /// The zones that RFC 1123 names, in hours ahead of UTC.
    private static let zones: [String: Int] = [
        "z": 0, "ut": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6,
        "pst": -8, "pdt": -7,
    ]

    /// The year, the month and the day, or as many of them as the text has.
    private(set) var date: [Int] = []
    /// The hour, the minute and the second.
    private(set) var time: [Int]?
    /// The offset from UTC, in minutes.
    private(set) var minutesAhead: Int?

    init(_ text: String) {
        let text = String(text.prefix(Self.longestText))
        let words = text.lowercased().split { !$0.isLetter }.map(String.init)
        var numbers = Self.numbers(in: text)
        // Only English is read. A weekday may come first, and "mar" is Tuesday in some languages.
        let dateWords = text.prefix { $0 != ":" }.lowercased().split { !$0.isLetter }.prefix(2)
        if let word = dateWords.last, word.count >= 3,
            let month = Self.months.firstIndex(where: { $0.hasPrefix(word) })
        {
            guard
                let place = numbers.firstIndex(where: {
                    $0.digits.count == 4 && $0.value >= Self.earliestYear
                })
            else { return }
            date = [numbers.remove(at: place).value, month + 1]
            if !numbers.isEmpty { date.append(numbers.removeFirst().value) }
        } else {
            guard let first = numbers.first, first.lead.allSatisfy(\.isWhitespace), first.digits.count >= 4
            else { return }
            date = Self.takeFields(from: &numbers, firstWidth: 4)
        }

        guard numbers.first?.isSigned == false else { return }
        let zoneStart = numbers.firstIndex(where: \.isSigned) ?? numbers.endIndex
        var clock = Array(numbers[..<zoneStart])
        var fields = Self.takeFields(from: &clock, firstWidth: 2)
        guard fields.count >= 2 else { return }
        if words.contains("am") { fields[0] %= 12 }
        if words.contains("pm") { fields[0] = fields[0] % 12 + 12 }
        // Any other word that is not a time zone may mean "afternoon" in some language.
        let others = text.drop { $0 != ":" }.split { !$0.isLetter }.filter { word in
            !["am", "pm"].contains(word) && !word.allSatisfy { $0.isASCII && $0.isUppercase }
        }
        guard fields[0] > 12 || (others.isEmpty && text.allSatisfy(\.isASCII)) else { return }
        time = Array((fields + [0]).prefix(3))

        var zone = Array(numbers[zoneStart...])
        let sign = zone.first?.lead.hasSuffix("-") == true ? -1 : 1
        let ahead = Self.takeFields(from: &zone, firstWidth: 2)
        if let hours = ahead.first, hours < 24, case let minutes = ahead.dropFirst().first ?? 0, minutes < 60
        {
            minutesAhead = sign * (60 * hours + minutes)
        } else if ahead.isEmpty {
            minutesAhead = words.last.flatMap { Self.zones[$0] }.map { 60 * $0 }
        }
    }

    private static func numbers(in text: String) -> [Number] {
        var numbers: [Number] = []
        var rest = text[...]
        while let start = rest.firstIndex(where: "0123456789".contains) {
            let digits = rest[start...].prefix(while: "0123456789".contains)
            numbers.append(Number(lead: rest[..<start], digits: digits))
            rest = rest[digits.endIndex...]
        }
        return numbers
    }

    /// Removes up to three fields from the front, which either have separators or are run together.
    private static func takeFields(from numbers: inout [Number], firstWidth: Int) -> [Int] {
        guard let first = numbers.first else { return [] }
        if first.digits.count > firstWidth {
            let digits = Array(numbers.removeFirst().digits)
            let ends = Array(stride(from: firstWidth, through: min(digits.count, firstWidth + 4), by: 2))
            // A date may run on into a whole time of day.
            let rest = digits.dropFirst(ends[ends.count - 1])
            guard rest.isEmpty || rest.count == 6 else { return [] }
            if !rest.isEmpty { numbers.insert(Number(lead: "", digits: Substring(rest)), at: 0) }
            return zip([0] + ends, ends).compactMap { Int(String(digits[$0..<$1])) }
        }
        let fields = [first] + numbers.dropFirst().prefix(2).prefix(while: \.followsOn)
        numbers.removeFirst(fields.count)
        return fields.map(\.value)
    }
}
