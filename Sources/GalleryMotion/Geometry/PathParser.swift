/// Turns SVG path data into absolute elements.
struct PathParser {
    private var scanner: PathScanner
    private var elements: [VectorPath.Element] = []
    private var pen: VectorPoint = .zero
    private var home: VectorPoint = .zero
    /// The command before this one, in upper case. It decides whether S and T reflect a control point.
    private var previous: Unicode.Scalar = "M"
    private var isFirstArgument: Bool = true

    init(_ data: String) { scanner = PathScanner(data) }

    mutating func parse() throws(PathDataError) -> [VectorPath.Element] {
        scanner.skipSpace()
        while !scanner.isAtEnd {
            let letter = scanner.current
            let isRelative = letter >= "a" && letter <= "z"
            var command = Unicode.Scalar(UInt8(letter.value) - (isRelative ? 0x20 : 0))
            guard command == "M" || !elements.isEmpty else {
                throw scanner.error(expecting: "M or m to start the path")
            }
            guard "MLHVCSQTAZ".utf8.contains(UInt8(command.value)) else {
                throw scanner.error(expecting: "a command")
            }
            _ = scanner.skip(letter)
            scanner.skipSpace()
            repeat {
                let position = scanner.position
                let count = elements.count
                isFirstArgument = true
                try read(command, origin: isRelative ? pen : .zero)
                guard elements[count...].allSatisfy(Self.isInRange) else {
                    throw PathDataError(
                        position: position,
                        reason: "a coordinate is beyond ±\(VectorRect.largestCoordinate.compactText)")
                }
                // Further points after a move are lines.
                previous = command
                command = command == "M" ? "L" : command
            } while command != "Z" && (scanner.skipSeparator() || scanner.isAtNumber)
        }
        return elements
    }

    private mutating func read(_ command: Unicode.Scalar, origin: VectorPoint) throws(PathDataError) {
        // Drawing goes on from where a closed subpath started, but not every API does that unasked.
        if previous == "Z", command != "M", command != "Z" { elements.append(.move(to: home)) }
        switch command {
        case "M":
            pen = try point(origin)
            home = pen
            elements.append(.move(to: pen))
        case "L", "H", "V":
            let x = command == "V" ? pen.x : try origin.x + number()
            pen = VectorPoint(x: x, y: command == "H" ? pen.y : try origin.y + number())
            elements.append(.line(to: pen))
        case "C", "S":
            let first = command == "C" ? try point(origin) : reflection(after: "C", "S")
            let second = try point(origin)
            pen = try point(origin)
            elements.append(.cubic(to: pen, control1: first, control2: second))
        case "Q", "T":
            let control = command == "Q" ? try point(origin) : reflection(after: "Q", "T")
            pen = try point(origin)
            elements.append(.quadratic(to: pen, control: control))
        case "A":
            let start = pen
            let radii = try point(.zero)
            let degrees = try number()
            let isLarge = try flag()
            let isClockwise = try flag()
            pen = try point(origin)
            elements += Ellipse.svgArc(
                from: start, to: pen, radii: radii, degrees: degrees, isLarge: isLarge,
                isClockwise: isClockwise)
        default:
            pen = home
            elements.append(.close)
        }
    }

    private func reflection(after first: Unicode.Scalar, _ second: Unicode.Scalar) -> VectorPoint {
        guard previous == first || previous == second else { return pen }
        return switch elements.last {
        case .cubic(_, _, let control), .quadratic(_, let control): pen + (pen - control)
        default: pen
        }
    }

    private mutating func number() throws(PathDataError) -> Double {
        if !isFirstArgument { scanner.skipSeparator() }
        isFirstArgument = false
        return try scanner.number()
    }

    private mutating func flag() throws(PathDataError) -> Bool {
        scanner.skipSeparator()
        return try scanner.flag()
    }

    private mutating func point(_ origin: VectorPoint) throws(PathDataError) -> VectorPoint {
        origin + VectorPoint(x: try number(), y: try number())
    }

    private static func isInRange(_ element: VectorPath.Element) -> Bool {
        func fits(_ point: VectorPoint) -> Bool {
            abs(point.x) <= VectorRect.largestCoordinate && abs(point.y) <= VectorRect.largestCoordinate
        }
        return switch element {
        case .move(let end), .line(let end): fits(end)
        case .quadratic(let end, let control): fits(end) && fits(control)
        case .cubic(let end, let first, let second): fits(end) && fits(first) && fits(second)
        case .close: true
        }
    }
}
