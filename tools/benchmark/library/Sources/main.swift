import GalleryColor

/// The median seconds of five runs. The result of `work` is checked, so that it cannot be optimized away.
func seconds(_ work: () throws -> Double) rethrows -> Double {
    let times: [Double] = try (0..<5).map { _ in
        let duration = try ContinuousClock().measure {
            let result = try work()
            precondition(result > 0)
        }
        return duration / .seconds(1)
    }
    return times.sorted()[2]
}

func lookUp(count: Int, in calculator: BackgroundCalculator) -> Double {
    var sum = 0.0
    for index in 0..<count {
        let color = calculator.color(at: Double(index &* 7919 % 390_000))
        sum += color.red + color.green + color.blue + color.alpha
    }
    return sum
}

for space in BlendSpace.allCases {
    let colors: [SRGBColor] = (0..<1000).map {
        SRGBColor(red: Double($0 % 7) / 7, green: Double($0 % 5) / 5, blue: 0.5)
    }
    let calculator = BackgroundCalculator(colors: colors, pageWidth: 390, space: space)
    let time = seconds { lookUp(count: 5_000_000, in: calculator) }
    print("| Look-ups in \(space) | \(Int(5 / time)) million a second |")
}
