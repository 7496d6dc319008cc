import Foundation
import GalleryColor
import GallerySystem
import Testing

@testable import GalleryPreview

struct VisualCommandTests {
    @Test(arguments: ["wipe", "checkerboard", "blob", "path"]) func animationsPlayWithoutScript(
        effect: String
    ) throws {
        let (moving, still) = (try Run("animate \(effect)"), try Run("animate \(effect) --time 0.5"))
        #expect(moving.status == 0)
        #expect(moving.output.contains("<animate "))
        #expect(!moving.output.contains("script"))
        #expect(still.status == 0)
        #expect(still.output.hasPrefix("<svg "))
        #expect(!still.output.contains("<animate"))
    }

    @Test func stillsShowTheMoment() throws {
        let wipe = try Run(
            "animate wipe --wipe top-to-bottom --colors 000,fff --size 10x200 --duration 2 --easing linear --time 0.5"
        )
        #expect(wipe.output.contains(##"<path d="M0 0L10 0L10 50L0 50Z" fill="#ffffff""##))
        // The first of two equal subpaths is finished, and the second is half drawn.
        let dashes = try Run(["animate", "path", "M0 0h10M0 10h10", "--time", "1.5"]).lines.compactMap {
            $0.firstMatch(of: #/dasharray="(.*?)"/#)?.1
        }
        #expect(dashes == ["640 640", "160 640"])
    }

    @Test(arguments: [
        "animate", "animate wipes", "animate wipe --duration nan", "animate wipe --duration -1",
        "animate wipe --size 1e9x1", "animate blob --pages 0",
        "animate checkerboard --to 99999x1", "animate wipe --time -1", "animate wipe --pages 3",
        "animate path M0", "animate path M0,0",
        "animate wipe --easing 2,0,1,1", "animate wipe -o a.png", "preview --colors 000",
        "preview --colors 000 -o a.jpg", "strip --colors 000 -o a.gif",
    ])
    func refusesWrongUsage(line: String) throws { #expect(try Run(line).status == 2) }

    @Test func outputsNeverReplaceInputs() throws {
        let (image, icon) = (Picture.flat(1, 2, 3).png(), ascii(#"<svg><path d="M0 0h9v9z"/></svg>"#))
        let folder = try Folder(["a.png": image, "icon.svg": icon])
        for line in [
            "strip @ -o @a.png", "analyze @ -f json -o @a.png", "animate path @icon.svg -o @icon.svg",
        ] {
            #expect(try Run(line, in: folder).status == 2)
        }
        #expect(try folder.bytes("a.png") == image)
        #expect(try folder.bytes("icon.svg") == icon)
    }

    @Test func stripRunsFromTheFirstPageToTheLast() throws {
        let folder = try Folder()
        #expect(try Run("strip --colors 000,f00,00f --size 9x20 -o @s.png", in: folder).status == 0)
        for (column, hex) in [0: "#000000", 2: "#800000", 4: "#ff0000", 7: "#4000bf", 8: "#0000ff"] {
            let region = ImageRegion(x: Double(column) / 9, y: 0, width: 1 / 9, height: 0.5)!
            #expect(try analyze(folder.bytes("s.png"), MeasureOptions(region: region)).color?.hex == hex)
        }
        #expect(
            try Run("strip --colors 000,f00").lines == ["1  #000000 #400000 #800000 #bf0000", "2  #ff0000"])
    }

    @Test(arguments: BlendSpace.allCases) func stopsFollowTheCalculator(space: BlendSpace) {
        var random = SeededRandom(1)
        let ramp = BackgroundRamp(
            colors: [.black, .white, color("#00f"), color("#ff0")] + (0..<8).map { _ in random.color() },
            space: space)
        let stops = ramp.stops
        for (first, second) in zip(stops, stops.dropFirst()) {
            let fraction = random.double()
            let exact = ramp.calculator.color(at: first.page + (second.page - first.page) * fraction)
            expectColor(
                first.color.blended(with: second.color, fraction: fraction), near: exact.levels, within: 1)
        }
    }

    @Test func linksAreRelativeToThePage() throws {
        let folder = try Folder(["photos/a #1:<.png": Picture.flat(1, 2, 3).png(), "site/keep": []])
        #expect(try Run("preview @photos --link -o @site/index.html", in: folder).status == 0)
        #expect(
            try folder.text("site/index.html").contains(
                #"loading="lazy" decoding="async" src="../photos/a%20%231%3A%3C.png""#))
    }

    @Test func linksKeepASymbolicLinkUnlessItWouldMislead() throws {
        let folder = try Folder([
            "photos/a.png": Picture.flat(1, 2, 3).png(), "site/keep": [], "deep/out/keep": [],
        ])
        try #require(
            symlink(folder["photos"], folder["site/assets"]) == 0
                && symlink(folder["deep/out"], folder["out"]) == 0)
        for (page, link) in ["site/a.html": "assets/a.png", "out/a.html": "../../photos/a.png"] {
            #expect(try Run("preview @site/./assets --link -o @\(page)", in: folder).status == 0)
            #expect(try folder.text(page).contains("src=\"\(link)\""))
        }
    }

    @Test func base64MatchesFoundation() {
        var random = SeededRandom(1)
        for bytes in (0..<9).map({ random.bytes($0) }) {
            #expect(Base64.text(bytes) == Data(bytes).base64EncodedString())
        }
    }

    @Test(.needs(.expat)) func anIconsPaintIsAnimatedOnceForAllItsPaths() throws {
        let paths = (0..<200).map { "<path d='M\($0) 0h1v1z'/>" }.joined()
        let output = try Run("animate path @a.svg", in: Folder(["a.svg": ascii("<svg>\(paths)</svg>")]))
            .output
        for (text, count) in [
            ("<linearGradient", 1), ("attributeName=\"fill-opacity\"", 1), ("<path ", 1 + 3 * 200),
        ] {
            #expect(output.components(separatedBy: text).count - 1 == count, "\(text)")
        }
    }
}
