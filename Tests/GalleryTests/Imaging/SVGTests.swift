import CFixtureLibraries
import Foundation
import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

/// The expected pictures follow from the standards, and Chromium shows the same.
@Suite(.needs(.rsvg, .expat)) struct SVGTests {
    private static let purple: Levels = [155, 120, 216]
    private let analyzer = GalleryAnalyzer.acceptingAll

    private func svg(_ size: String, _ content: String) -> [UInt8] {
        ascii("<svg xmlns='http://www.w3.org/2000/svg' \(size)>\(content)</svg>")
    }

    @Test func aDrawingIsMeasuredAsItIsShown() throws {
        let plain = svg(
            "width='32' height='32'", "<rect width='32' height='8' fill='#c81e3c'/><script>x</script>")
        let picture = Picture(32, 32) { _, y in y < 8 ? [200, 30, 60, 255] : [0, 0, 0, 0] }
        try expectFile(
            ascii("<?xml version='1.0'?><!-- <html> \(String(repeating: "x", count: 5000)) -->") + plain,
            shows: picture)
        let trailer = [Int(crc32(0, plain, uInt(plain.count))), plain.count].flatMap {
            bigEndian($0).reversed()
        }
        try expectFile(
            join(
                [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3], PNGFixture.deflate(plain).dropFirst(2).dropLast(4),
                trailer), shows: picture)
        let sizes: [String: [Int?]] = [
            "viewBox='0 0 4 1'": [300, 75], "height='1in' viewBox='0 0 4 1'": [384, 96], "": [300, 150],
            "width='15em' height='10rem'": [240, 160],
            "width='15em' height='10em' font-size='50%'": [120, 80],
            "width='20' height='10' style='width:90px'": [20, 10], "width='50%' height='12pt'": [300, 16],
            "width='4000000' height='1000000'": [4_000_000, 1_000_000],
        ]
        for (size, expected) in sizes {
            let record = try analyzer.analyze(bytes: svg(size, "<rect width='50%' height='100%'/>"))
            #expect([record.width, record.height] == expected, "\(size)")
            #expect(abs((record.coverage ?? 0) - 0.5) < 0.01, "\(size)")
        }
    }

    @Test func aDrawingsThumbnailIsSharpAndChangesNoColor() throws {
        let bytes = svg(
            "width='9' height='9'", "<rect width='4.5' height='9' fill='red'/><circle cx='2' cy='4' r='2'/>")
        var copier = analyzer
        copier.thumbnails = ThumbnailOptions(sizes: [200])
        let record = try copier.analyze(bytes: bytes)
        #expect(try record.color == analyzer.analyze(bytes: bytes).color)
        #expect(record.thumbnails[0].width == 200)
        let right = MeasureOptions(region: try #require(ImageRegion("0.5,0,0.5,1")))
        #expect(try analyze(record.thumbnails[0].data, right).status == .empty)
    }

    @Test func aDrawingReadsNoOtherFileAndHasLimits() throws {
        let folder = try Folder(["secret.png": Picture.flat(255, 0, 0).png()])
        let images = ["secret.png", folder["secret.png"], "file://" + folder["secret.png"]].map {
            "<image href='\($0)' width='9' height='9'/>"
        }
        #expect(
            try analyzer.analyze(path: folder.write("a.svg", svg("width='9' height='9'", images.joined())))
                .status == .empty)
        expectRefusal(
            svg("", String(repeating: "<g/>", count: 100_001)), .tooLarge, saying: "elements",
            analyzer: analyzer)
        let chain = (0..<3000).map { "<use id='u\($0)' href='#u\($0 + 1)'/>" }.joined()
        let deep = svg(
            "width='9' height='9'",
            "<defs>\(chain)<rect id='u3000' width='9' height='9'/></defs><use href='#u0'/>")
        // Newer versions of librsvg have a limit of their own.
        do { #expect(try analyzer.analyze(bytes: deep).coverage == 1) } catch {
            #expect(error.code == .tooLarge, "\(error)")
        }
    }

    /// A drawing of 40 by 20 pixels.
    private func drawing(_ content: String, root: String = "") -> [UInt8] {
        svg("width='40' height='20' \(root)", content)
    }

    private func image(_ bytes: [UInt8], type: String, size: String = "width='40' height='20'") -> String {
        "<image \(size) href='data:\(type);base64,\(Data(bytes).base64EncodedString(options: .lineLength64Characters))'/>"
    }

    @Test(arguments: [
        ("style='background: #9B78D8'", ""),
        ("style='background:rgb(155, 120, 216) none repeat scroll 0% 0%'", ""),
        ("viewBox='5 5 1 1' style='background-color:light-dark(#9b78d8, var(--dark))'", ""),
        ("color='#9b78d8' style='background:currentColor'", ""),
        ("", ":root{--a:#9b78d8;background:var(--a)}"),
        (
            "id='a' class='b'",
            "#a{background:#9b78d8} svg.b{background:red} svg{background:red} g{background:red}"
        ),
        ("style='background:red'", "svg{background:#9b78d8 !important}"),
        (
            "",
            "svg{background:#9b78d8} @media (prefers-color-scheme: dark){svg{background:red}} svg:hover{background:red}"
        ),
    ])
    func theRootsBackgroundFillsThePicture(root: String, sheet: String) throws {
        let record = try analyzer.analyze(bytes: drawing("<style>\(sheet)</style>", root: root))
        expectColor(record.color, near: Self.purple)
        #expect(record.coverage == 1)
    }

    @Test(arguments: [
        ("fill='var(--none, #9b78d8)'", ""),
        ("style='fill:rgb(var(--a))'", "svg{--a:var(--b);--b:155,120,216}"),
        ("", ":root{--a:#9b78d8} .unused{--a:red;fill:oklch(0 0 0)} /* } */ rect{FILL:var(--a)}"),
        (
            "",
            "@import 'a;b'; @keyframes a{to{fill:red}} @media screen{rect{fill:#9b78d8}} @media print{rect{fill:red}}"
        ),
        ("style='fill:red;fill:color(display-p3 0.5868 0.4761 0.8227)'", ""),
        (
            "",
            "@supports (color: light-dark(red, red)){rect{fill:light-dark(red,#9b78d8)}} svg{color-scheme:dark}"
        ),
        ("fill='#9b78d8' transform='scale(1)' systemLanguage='en-US'", "#b{transform-origin:center}"),
    ])
    func stylesAreWorkedOut(attributes: String, sheet: String) throws {
        let bytes = drawing(
            "<style>\(sheet)</style><g id='b'/><rect width='2.5em' height='0.625rem' \(attributes)/>")
        let record = try analyzer.analyze(bytes: bytes)
        expectColor(record.color, near: Self.purple)
        #expect(record.coverage == 0.5)
    }

    @Test(arguments: [
        ("<g style='--a:red'><rect fill='var(--a)'/></g>", "--a"), ("<rect fill='var(--b)'/>", "--b"),
        ("<style>svg{--a:var(--a)}</style><rect fill='var(--a)'/>", "itself"),
        ("<rect fill='oklch(0 0 0)'/>", "oklch"),
        ("<rect fill='Canvas'/>", "Canvas"), ("<stop style='stop-color:window'/>", "window"),
        ("<metadata><style>rect{fill:red}</style></metadata>", "metadata"),
        ("<desc xmlns:s='http://www.w3.org/2000/svg'><s:style>rect{fill:red}</s:style></desc>", "desc"),
        ("<rect width='calc(1px)'/>", "calc"), ("<rect width='9vw'/>", "vw"),
        ("<g style='transform:translate(50%)'/>", "%"),
        ("<foreignObject>a</foreignObject>", "foreignObject"),
        ("<rect style='filter:sepia(1)'/>", "sepia"), ("<style>g{a{fill:red}}</style>", "nested"),
        ("<style>svg{background:linear-gradient(red,blue)}</style>", "linear-gradient"),
        ("<style>svg{background:nocolor}</style>", "nocolor"), ("<style>:is(a){fill:red}</style>", ":is"),
        ("<style>@media (min-width:9px){a{fill:red}}</style>", "min-width"),
        ("<style>@layer a{}</style>", "@layer"),
        ("<style>g{transform-origin:center}</style><g transform='rotate(9)'/>", "transform-origin"),
    ])
    func whatWouldBeDrawnWronglyIsRefusedByName(content: String, name: String) {
        expectRefusal(drawing(content), .unsupported, saying: name, analyzer: analyzer)
    }

    @Test(arguments: ["transform='rotate(180)'", "style='transform:scaleX(-1)'"])
    func theRootTurnsAboutItsMiddle(root: String) throws {
        try expectFile(
            drawing("<rect width='10' height='20' fill='red'/>", root: root),
            shows: Picture(40, 20) { x, _ in [255, 0, 0, x < 30 ? 0 : 255] })
    }

    @Test func sharesInASymbolAreOfTheSizeThatItIsUsedAt() throws {
        let symbol = "<symbol id='a' height='10'><rect width='50%' height='100%'/></symbol>"
        #expect(
            try analyzer.analyze(bytes: drawing(symbol + "<use href='#a' width='20'/>")).coverage == 0.125)
    }

    @Test func stylesHaveLimits() {
        let long = String(repeating: "a", count: 70_000)
        for content in ["<g style='\(long)'/>", "<g fill='rgb(\(long))'/>", "<style>\(long){}</style>"] {
            expectRefusal(drawing(content), .tooLarge, saying: "64 KiB", analyzer: analyzer)
        }
        let sheet = "<style>\(String(repeating: ";", count: 500_001))</style>"
        expectRefusal(drawing(sheet), .tooLarge, saying: "style sheets", analyzer: analyzer)
    }

    @Test func aDropShadowLiesUnderItsShape() throws {
        let bytes = ascii(
            """
            <s:svg xmlns:s='http://www.w3.org/2000/svg' width='40' height='20'><s:filter id='f' width='300%'>\
            <s:feDropShadow dx='10' dy='0' stdDeviation='0' flood-color='blue'/></s:filter>\
            <s:rect width='20' height='20' fill='red' filter='url(#f)'/></s:svg>
            """)
        try expectFile(
            bytes,
            shows: Picture(40, 20) { x, _ in x < 20 ? [255, 0, 0, 255] : [0, 0, 255, x < 30 ? 255 : 0] })
    }

    @Test func anEmbeddedPictureGoesByItsContentAndIsShownAsByItself() throws {
        let flat = Picture(40, 20) { _, _ in [155, 120, 216, 255] }
        try expectFile(drawing(image(flat.png(), type: "image/jpg", size: "height='20'")), shows: flat)
        let inner = drawing("<rect width='40' height='20' fill='var(--a,#9b78d8)'/>")
        try expectFile(drawing(image(inner, type: "")), shows: flat)

        var segments = JPEGFixture.segments(profile: ProfileFixture.displayP3)
        segments.append((0xe1, ascii("Exif\0\0") + TIFFFixture.exif(orientation: 6)))
        let photo = JPEGFixture(segments: segments).encode(Picture(20, 40) { _, _ in [60, 160, 90, 255] })
        let record = try analyzer.analyze(bytes: drawing(image(photo, type: "image/jpeg")))
        expectColor(record.color, near: try #require(try analyze(photo).color).levels, within: 2)
        #expect(record.coverage == 1)

        expectRefusal(
            drawing(image(photo.dropLast(20), type: "image/jpeg")), .truncated,
            saying: "a picture in the drawing",
            analyzer: analyzer)
        expectRefusal(
            drawing(image(flat.tiff(), type: "image/png")), .unsupported, saying: "TIFF", analyzer: analyzer)
    }

    @Test(.needs(.webP, tools: "cwebp")) func anEmbeddedWebPIsDrawnIfThatFormatIsRead() throws {
        let bytes = drawing(image(try Picture.flat(155, 120, 216).webP("-lossless"), type: "image/webp"))
        expectRefusal(bytes, .unsupported, saying: "webp", analyzer: analyzer)
        var wider = analyzer
        wider.acceptedFormats = ["svg", "webp"]
        expectColor(try wider.analyze(bytes: bytes).color, near: Self.purple)
    }

    @Test func anAttributeMayBeLongerThanTenMegabytes() throws {
        let path = "<path fill='#9b78d8' d='M0 0h40v20z\(String(repeating: " ", count: 10_100_000))'/>"
        expectColor(try analyzer.analyze(bytes: drawing(path)).color, near: Self.purple, within: 1)
    }

    @Test(.needsLinux) func aDrawingThatTakesTooMuchMemoryCostsNoOtherItsResult() throws {
        // Each filter step keeps an intermediate picture of 4 MiB.
        let steps = (0..<400).map { "<feOffset dx='1' result='r\($0)'/>" }.joined()
        let greedy = svg(
            "width='1024' height='1024'", "<filter id='f'>\(steps)</filter><circle r='999' filter='url(#f)'/>"
        )
        expectRefusal(greedy, .tooLarge, saying: "memory", analyzer: analyzer)
        #expect(try analyzer.analyze(bytes: drawing("<rect width='40' height='20'/>")).coverage == 1)
    }

    @Test func variablesCannotGrowWithoutBound() {
        let chain = (0..<12).map { "--v\($0):" + String(repeating: "var(--v\($0 + 1)) ", count: 9) }.joined(
            separator: ";")
        let bytes = drawing(
            "<rect fill='var(--v0)'/>", root: "style='\(chain);--v12:\(String(repeating: "a", count: 999))'")
        expectRefusal(bytes, .tooLarge, saying: "variables", analyzer: analyzer)
    }
}
