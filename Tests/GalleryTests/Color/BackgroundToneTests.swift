import Foundation
import Testing

@testable import GalleryColor

struct BackgroundToneTests {
    /// A random color with about half of its channels at 0 or 1, where blends leave the gamut.
    private func harshColor(_ random: inout SeededRandom) -> SRGBColor {
        let values = (0..<4).map { _ -> Double in
            let any = random.double()
            return random.pick([0, 1, any, any])
        }
        return SRGBColor(red: values[0], green: values[1], blue: values[2], alpha: values[3])
    }

    @Test(arguments: BackgroundTone.allCases, BlendSpace.allCases)
    func oneTextColorHoldsEverywhere(tone: BackgroundTone, space: BlendSpace) {
        var random = SeededRandom(7)
        var calculator = BackgroundCalculator(colors: [], pageWidth: 1, space: space, loops: true)
        calculator.tone = tone
        #expect(calculator.color(at: 0).contrast(with: tone.text) >= 7)
        calculator.colors = (0..<500).map { $0 % 9 == 0 ? nil : harshColor(&random) }
        let colors = (0..<5000).map { _ in calculator.color(at: random.double(-10...510)) }
        #expect(
            colors.allSatisfy { $0.contrast(with: tone.text) >= 7 && $0.text == tone.text && $0.alpha == 1 })
    }

    @Test(arguments: [(BackgroundTone.dark, 0.20...0.42, 0.10), (.light, 0.86...0.96, 0.07)])
    func keepsTheHueWithinTheBand(tone: BackgroundTone, band: ClosedRange<Double>, chroma: Double) {
        var random = SeededRandom(8)
        for _ in 0..<500 {
            let color = harshColor(&random)
            let before = Oklab.coordinates(of: color.components)
            let after = Oklab.coordinates(of: tone.applied(to: color).components)
            #expect(band.contains(after.x.rounded(places: 6)))
            #expect(hypot(after.y, after.z) < chroma + 1e-6)
            guard hypot(before.y, before.z) > 0.02 else { continue }
            let turn = atan2(after.z, after.y) - atan2(before.z, before.y)
            #expect(abs(turn.remainder(dividingBy: 2 * .pi)) < 1e-6)
            #expect(hypot(after.y, after.z) > 0.004)
        }
    }

    @Test(arguments: BackgroundTone.allCases)
    func aSlightCastBecomesGray(tone: BackgroundTone) {
        let levels = tone.applied(to: SRGBColor(levels: [128, 127, 125])).levels
        #expect(levels.max() - levels.min() < 0.01)
    }
}
