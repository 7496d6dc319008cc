import GalleryColor
import Testing

struct SRGBColorTests {
    @Test(arguments: [
        ("#f80", "#ff8800"), ("F80", "#ff8800"), ("#f808", "#ff880088"), ("#AbCdEf", "#abcdef"),
        ("12345678", "#12345678"), ("#123456ff", "#123456"),
    ])
    func readsEverySpelling(text: String, hex: String) { #expect(SRGBColor(hex: text)?.hex == hex) }

    @Test(arguments: ["", "#", "#12", "#12345", "#1234567", "#ggg", "##123", "+12", "red", "#１２３", " #123"])
    func refusesOtherText(text: String) { #expect(SRGBColor(hex: text) == nil) }

    @Test func clipsComponents() {
        #expect(SRGBColor(red: 2, green: -1, blue: .nan, alpha: .infinity) == color("#f00"))
    }

    @Test func roundsHalvesUp() {
        for level in 0..<255 {
            #expect(SRGBColor(levels: Levels(repeating: Double(level) + 0.5)).bytes.x == UInt8(level + 1))
        }
    }

    @Test func textHasTheHigherContrast() {
        #expect(abs(SRGBColor.black.contrast(with: .white) - 21) < 1e-9)
        // Black and white text have equal contrast at a luminance of √0.0525 − 0.05, between these grays.
        #expect(color("#757575").text == .white)
        #expect(color("#767676").text == .black)
        #expect(color("#00f").text == .white)
    }

    @Test(.needsSharedData) func blendsAsChromiumDoes() throws {
        struct Case: Decodable {
            let space: BlendSpace
            let from: SRGBColor
            let to: SRGBColor
            let t: Double
            let rgb: [Double]
            let alpha: Double
        }
        let cases: [Case] = try SharedData.load("color-mix.json")
        #expect(!cases.isEmpty)
        for mix in cases {
            let blend = mix.from.blended(with: mix.to, fraction: mix.t, in: mix.space)
            expectColor(blend, near: Levels(mix.rgb), within: 0.5, "\(mix)")
            #expect(abs(blend.alpha - mix.alpha) < 0.001)
        }
    }

    @Test func blendsGraysByFormula() {
        // A gray's Oklab lightness is the cube root of its linear light.
        let expected: [BlendSpace: Double] = [
            .srgb: 127.5, .linear: ProfileFixture.level(0.5), .oklab: ProfileFixture.level(0.125),
            .oklch: ProfileFixture.level(0.125),
        ]
        for (space, level) in expected {
            expectColor(
                SRGBColor.black.blended(with: .white, fraction: 0.5, in: space),
                near: Levels(repeating: level))
        }
    }

    @Test(arguments: BlendSpace.allCases) func fadingInDoesNotDarken(space: BlendSpace) {
        let blend = SRGBColor.clear.blended(with: color("#f00"), fraction: 0.25, in: space)
        expectColor(blend, near: [255, 0, 0])
        #expect(blend.alpha == 0.25)
    }
}
