import Foundation
import GalleryMotion
import Testing

struct PathTests {
    func randomData(_ random: inout SeededRandom) -> String {
        let arguments: [(String, Int)] = [
            ("M", 2), ("L", 2), ("H", 1), ("V", 1), ("C", 6), ("S", 4), ("Q", 4), ("T", 2), ("A", 7),
            ("Z", 0),
        ]
        return (0...random.int(0...8)).reduce("M1 2") { data, _ in
            let (letter, count) = random.pick(arguments)
            let numbers = (0..<count).map {
                count == 7 && (3...4).contains($0) ? "\(random.int(0...1))" : "\(random.double(-50...50))"
            }
            return data + random.pick([letter, letter.lowercased()])
                + numbers.joined(separator: random.pick([" ", ",", " ,\n"]))
        }
    }

    @Test func relativeCurvePointsAreOffsetsFromItsStart() throws {
        guard
            case .cubic(let end, let first, let second) = try VectorPath(
                svg: "m29.885 33.047c-4.667 2.696-11.084 2.973-17.54 0.206"
            ).elements[1]
        else {
            throw CancellationError()
        }
        expectNear(
            first.numbers + second.numbers + end.numbers, [25.218, 35.743, 18.801, 36.020, 12.345, 33.253],
            within: 1e-9)
    }

    @Test(arguments: [
        ("m1 1 2 2 3,3", "M1 1L3 3L6 6"), ("M1.5.5l1-2+1e1.5E-1", "M1.5 0.5L2.5 -1.5L12.5 -1.45"),
        (" M0 0H2 4v1z l1 1", "M0 0L2 0L4 0L4 1ZM0 0L1 1"),
        ("M0 0C0 1 1 2 2 2s2 2 3 0", "M0 0C0 1 1 2 2 2C3 2 4 4 5 2"),
        ("M0 0Q1 1 2 0t2 0T6 0", "M0 0Q1 1 2 0Q3 -1 4 0Q5 1 6 0"),
        ("M0 0Q1 1 2 0S3 1 4 0T5 5", "M0 0Q1 1 2 0C2 0 3 1 4 0Q4 0 5 5"),
        ("M0 0a0 5 0 014 4a9 9 0 0 0 0 0", "M0 0L4 4"), ("", ""),
    ])
    func readsTheWholeGrammar(data: String, expected: String) throws {
        #expect(try VectorPath(svg: data).svgData() == expected)
    }

    @Test(arguments: [
        ("L1 1", 0), ("M0 0L1", 6), ("M0 0X", 4), ("M0 0a1 1 0 2 0 1 1", 11), ("M0,,0", 3), ("M,0 0", 1),
        ("M0 0z1", 5), ("M1e 0", 3),
        ("M1e999 0", 1), ("M0 0l1e16 0", 5), ("M0 0,L1 1", 5), ("M0 0é", 4),
    ])
    func errorsGiveThePosition(data: String, position: Int) {
        #expect { try VectorPath(svg: data) } throws: { ($0 as? PathDataError)?.position == position }
    }

    @Test func matchesClosedForms() throws {
        let triangle = try VectorPath(svg: "M0 0h3v4z")
        #expect(triangle.length == 12)
        #expect(triangle.point(atLength: 5) == VectorPoint(x: 3, y: 2))
        #expect(triangle.trimmed(from: 0.125, to: 0.5).svgData() == "M1.5 0L3 0L3 3")
        #expect(triangle.trimmed(from: 0.25, to: 1).svgData() == "M3 0L3 4L0 0")
        expectNear(
            triangle.fitted(to: VectorRect(x: 10, y: 10, width: 100, height: 40)).bounds!.numbers,
            [45, 10, 30, 40])
        // Radii that are too small grow to 10, and the flags pick one of four arcs.
        let half = try VectorPath(svg: "M0 0a1 1 0 0 1 20 0")
        expectNear([half.length] + half.bounds!.numbers, [10 * .pi, 0, -10, 20, 10], within: 1e-3)
        expectNear(
            [try VectorPath(svg: "M0 0a5 5 0 105 5").length, try VectorPath(svg: "M0 0a5 5 0 005 5").length],
            [7.5 * .pi, 2.5 * .pi], within: 1e-3)
        expectNear(
            try VectorPath(svg: "M0 0a20 10 90 0 1 0 40").bounds!.numbers, [0, 0, 10, 40], within: 1e-3)
        expectNear([try VectorPath(svg: "M0 0Q.5 0 1 1").length], [sqrt(5) / 2 + asinh(2) / 4], within: 1e-9)
    }

    @Test(.needsSharedData) func matchesChromiumOnRealIcons() throws {
        struct Icon: Decodable {
            let name: String
            let d: String
            let length: Double
            let bounds: [Double]
            let pointAt37Percent: [Double]
        }
        let icons: [Icon] = try SharedData.load("svg-paths.json")
        #expect(!icons.isEmpty)
        for icon in icons {
            let path = try VectorPath(svg: icon.d)
            let length = path.length
            expectNear([length], [icon.length], within: 0.002 * icon.length, icon.name)
            expectNear(
                path.bounds!.numbers + path.point(atLength: 0.37 * length)!.numbers,
                icon.bounds + icon.pointAt37Percent, within: 0.05, icon.name)
        }
    }

    @Test func writtenPathsReadBackAndTrimmedPartsAddUp() throws {
        var random = SeededRandom(1)
        for _ in 0..<60 {
            let path = try VectorPath(svg: randomData(&random))
            #expect(try VectorPath(svg: path.svgData()) == path)
            let (length, cut) = (path.length, random.double())
            expectNear(
                [path.edges.reduce(0) { $0 + hypot($1.1.x - $1.0.x, $1.1.y - $1.0.y) }], [length],
                within: 0.002 * length)
            expectNear(
                [path.trimmed(to: cut).length, path.trimmed(from: cut, to: 1).length],
                [cut * length, (1 - cut) * length], within: 1e-6 * length)
        }
    }

    @Test func writesSwiftSource() throws {
        let path = try VectorPath(svg: "M0 0q1 2 3 4.12345z")
        let start = "path.move(to: CGPoint(x: 0, y: 0))\npath.addQuadCurve(to: CGPoint(x: 3, y: 4.123), "
        #expect(
            path.swiftSource(for: .uikit)
                == "let path = UIBezierPath()\n\(start)controlPoint: CGPoint(x: 1, y: 2))\npath.close()\n")
        #expect(
            path.swiftSource(for: .swiftui)
                == "var path = Path()\n\(start)control: CGPoint(x: 1, y: 2))\npath.closeSubpath()\n")
    }
}
