import GalleryColor
import Testing

struct FadingBackgroundTests {
    let red = SRGBColor(red: 1, green: 0, blue: 0)

    @Test func aLateColorFadesInFromTheFallback() {
        let model = BackgroundModel(stops: PageStops([0, 100]), fallback: .white)
        model.fadeDuration = 2
        model.setColor(red, ofPage: 1, at: 10)
        #expect(model.color == .white && model.isFading)
        model.time = 11
        #expect(model.color.hex == "#ff8080")
        model.time = 12
        #expect(model.color == red && !model.isFading)
    }

    @Test(arguments: BlendSpace.allCases)
    func noArrivalMakesTheBackgroundJump(space: BlendSpace) {
        var random = SeededRandom(3)
        var calculator = BackgroundCalculator(
            colors: Array(repeating: nil, count: 6), pageWidth: 1, space: space)
        calculator.fallback = .white
        var background = FadingBackground(calculator, duration: 1)
        var time = 0.0
        for _ in 0..<200 {
            time += random.double(0...0.6)
            let offset = random.double(0...5)
            let before = background.color(at: offset, time: time)
            background.setColor(random.color(), ofPage: random.int(-1...6), at: time)
            let jump = background.color(at: offset, time: time).levels - before.levels
            #expect(max(jump.max(), -jump.min()) < 1e-6)
        }
        #expect(background.color(at: 2.5, time: time + 2) == background.calculator.color(at: 2.5))
    }

    @Test func aModelWithNoColorsYetIsReadableAndTakesThem() {
        #expect(BackgroundModel(colors: [nil]).textColor == .black)
        let model = BackgroundModel(pageWidth: 100)
        model.setColor(.white, ofPage: 2, at: 0)
        model.setColor(.black, ofPage: .max, at: 0)
        #expect(model.colors == [nil, nil, .white])
    }
}
