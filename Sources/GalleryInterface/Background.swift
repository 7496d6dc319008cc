internal import CGalleryInterface
import GalleryColor
import GalleryOptions

private final class Background {
    private let calculator: BackgroundCalculator

    init(colors list: TextList?, count: Int, options: TextList?) throws(UsageError) {
        var calculator = try BackgroundOptions.calculator(
            for: Invocation(options, options: BackgroundOptions.all))
        let texts = UnsafeBufferPointer(start: try required(list, "the list of colors"), count: max(count, 0))
        calculator.colors = try texts.map(Self.color)
        guard calculator.colors.contains(where: { $0 != nil }) else {
            throw UsageError("no page has a color")
        }
        try BackgroundOptions.check(calculator, pageCount: count)
        self.calculator = calculator
    }

    func lookUp(_ offset: Double) -> gallerybg_lookup {
        let color = calculator.color(at: offset)
        let position = calculator.position(at: offset)
        var lookup = gallerybg_lookup()
        lookup.red = color.levels.x
        lookup.green = color.levels.y
        lookup.blue = color.levels.z
        lookup.alpha = color.alpha
        lookup.fraction = position.fraction
        lookup.page = position.page
        lookup.next = position.next
        lookup.current = position.current
        // The fields start as zeros, and are longer than any hex color.
        withUnsafeMutableBytes(of: &lookup.hex) { $0.copyBytes(from: color.hex.utf8) }
        withUnsafeMutableBytes(of: &lookup.text) { $0.copyBytes(from: color.text.hex.utf8) }
        return lookup
    }

    private static func color(_ pointer: UnsafePointer<CChar>?) throws(UsageError) -> SRGBColor? {
        guard let text = pointer.map({ String(cString: $0) }) else { return nil }
        guard let color = SRGBColor(hex: text.trimmed) else {
            throw UsageError("'\(text)' is not a hex color")
        }
        return color
    }
}

/// `gallerybg_background_new`
@_cdecl("gallerybg_background_new")
public func newBackground(colors: TextList?, count: Int, options: TextList?, result: HandleResult?) -> UInt32
{
    call(making: result) { try Background(colors: colors, count: count, options: options) }
}

/// `gallerybg_background_at`
@_cdecl("gallerybg_background_at")
public func lookUpBackground(_ handle: UnsafeRawPointer?, offset: Double, result: UnsafeMutableRawPointer?)
    -> UInt32
{
    call {
        let lookup = try object(Background.self, at: handle, "the background").lookUp(offset)
        try required(result, "the result").storeBytes(of: lookup, as: gallerybg_lookup.self)
    }
}

/// `gallerybg_background_free`
@_cdecl("gallerybg_background_free")
public func freeBackground(_ handle: UnsafeRawPointer?) { release(handle) }
