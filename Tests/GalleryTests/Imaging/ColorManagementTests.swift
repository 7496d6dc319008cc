import Foundation
import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

struct ColorManagementTests {
    let orange = Picture.flat(200, 120, 60, size: 64)
    let orangeFromP3 = ProfileFixture.srgb(fromP3: [200, 120, 60])
    let p3 = ProfileFixture.displayP3

    func gamma(_ value: Double) -> (String, [UInt8]) { ("gAMA", bigEndian(Int(value * 100_000))) }

    @Test func appliesProfilesInJPEGAndPNG() throws {
        expectColor(
            try analyze(orange.png(ProfileFixture.pngChunk(p3))).color, near: orangeFromP3, within: 0.6)
        let inPieces = JPEGFixture(
            quality: 100, segments: JPEGFixture.segments(profile: p3, size: 100).reversed()
        ).encode(orange)
        expectColor(
            try analyze(inPieces).color,
            near: ProfileFixture.srgb(fromP3: JPEGFixture.decode(inPieces).mean()), within: 0.6)
    }

    @Test(.needs(.webP, .gif, .tiff, .avif, .heif, tools: "cwebp", "avifenc", "heif-enc"))
    func appliesProfilesInEveryOtherFormat() throws {
        let lossless = [
            WebPFixture.file(64, 64, WebPFixture.chunk("ICCP", p3), try WebPFixture.pixels(orange)),
            orange.tiff(profile: p3),
            GIFFixture.file(
                1, 1, palette: [200, 120, 60], GIFFixture.profile(p3), GIFFixture.frame([0], width: 1)),
        ]
        for bytes in lossless { expectColor(try analyze(bytes).color, near: orangeFromP3, within: 0.6) }
        // heif-enc cannot write CICP color codes, so the box with the ICC profile is rewritten to hold them.
        let heicWithProfile = try orange.heic(png: orange.png(ProfileFixture.pngChunk(p3)))
        var heicWithCodes = heicWithProfile
        let box = try #require(heicWithCodes.firstRange(of: ascii("colrprof"))).lowerBound
        heicWithCodes.replaceSubrange(box..<box + 15, with: ascii("colrnclx") + [0, 12, 0, 13, 0, 6, 0x80])
        let pairs = [
            (try orange.avif(), try orange.avif("--icc in.icc", profile: p3)),
            (try orange.avif(), try orange.avif("--cicp 12/13/6")),
            (try orange.heic(), heicWithProfile), (try orange.heic(), heicWithCodes),
        ]
        for (plain, tagged) in pairs {
            expectColor(
                try analyze(tagged).color,
                near: ProfileFixture.srgb(fromP3: try analyze(plain).color!.levels), within: 0.6)
        }
    }

    @Test func convertsBeforeAveraging() throws {
        let picture = Picture(2, 1) { x, _ in x == 0 ? [0, 0, 0, 255] : [100, 100, 100, 255] }
        let record = try analyze(picture.png(ProfileFixture.pngChunk(ProfileFixture.power(1))))
        expectColor(record.color, near: Levels(repeating: ProfileFixture.level(100 / 255) / 2), within: 0.3)
    }

    @Test(.needs(.littleCMS)) func appliesGrayAndCMYKProfiles() throws {
        let gray = JPEGFixture(
            space: .gray, quality: 100,
            segments: JPEGFixture.segments(profile: ProfileFixture.gray(gamma: 1.8)))
        expectColor(
            try analyze(gray.encode(.flat(90, 0, 0))).color,
            near: Levels(repeating: ProfileFixture.level(pow(90 / 255, 1.8))), within: 0.6)
        // The samples are inverted, so 153 is 40% black, and L* is 60.
        let press = JPEGFixture(
            space: .cmyk, quality: 100, segments: JPEGFixture.segments(profile: ProfileFixture.blackInkOnly))
        expectColor(
            try analyze(press.encode(.flat(10, 200, 90, alpha: 153))).color,
            near: Levels(repeating: ProfileFixture.level(pow(76 / 116, 3))), within: 1)
    }

    @Test func keepsTheShadowsOfSixteenBits() throws {
        let fixture = PNGFixture(
            width: 1, height: 1, type: .rgb, depth: 16, samples: [100, 300, 30_000], chunks: [gamma(1)])
        expectColor(
            try analyze(fixture.bytes).color, near: ProfileFixture.levels([100, 300, 30_000] / 65_535),
            within: 0.6)
    }

    @Test func pngChunksFollowTheirPrecedence() throws {
        let primaries = (
            "cHRM", [31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6000].flatMap { bigEndian($0) }
        )
        let purePower = Levels([200.0, 120, 60].map { Math.power($0 / 255, 2.2) })
        let cases: [([UInt8], Levels)] = [
            (orange.png(gamma(1)), ProfileFixture.levels([200, 120, 60] / 255)),
            (orange.png(gamma(0.45)), [200, 120, 60]),
            (orange.png(gamma(1), ("sRGB", [0])), [200, 120, 60]), (orange.png(primaries), [200, 120, 60]),
            (
                orange.png(gamma(0.45455), primaries),
                ProfileFixture.srgb(fromP3: ProfileFixture.levels(purePower))
            ),
            (
                orange.png(ProfileFixture.pngChunk(ProfileFixture.power(1)), ("cICP", [12, 13, 0, 1])),
                orangeFromP3
            ),
            (orange.png(("cICP", [1, 13, 0, 0])), ([200, 120, 60] - 16) * 255 / 219),
        ]
        for (index, (bytes, expected)) in cases.enumerated() {
            expectColor(try analyze(bytes).color, near: expected, within: 0.6, "\(index)")
        }
    }

    @Test func warnsOfProfilesThatItCannotApply() throws {
        let files = [
            orange.png(ProfileFixture.pngChunk(ascii("not a profile"))),
            orange.png(("iCCP", ascii("name\0\0garbage"))),
            orange.png(ProfileFixture.pngChunk(ProfileFixture.blackInkOnly)),
            orange.png(("cICP", [99, 13, 0, 1])),
            orange.png(gamma(0.45), ("cHRM", Array(repeating: 0, count: 32))),
            JPEGFixture(segments: JPEGFixture.segments(profile: p3, size: 100).dropLast()).encode(orange),
        ]
        for bytes in files {
            let record = try analyze(bytes)
            #expect(record.status == .ok)
            #expect(record.warnings.count == 1)
            #expect(record.warnings.first?.message.contains("not applied") == true)
            expectColor(record.color, near: [200, 120, 60], within: 1)
        }
    }

    @Test func warnsOfHDR() throws {
        let profile = ProfileFixture.power(
            2, tags: [("cicp", join(ascii("cicp"), bigEndian(0), [9, 16, 0, 1]))])
        for chunk in [("cICP", [9, 16, 0, 1]), ("cICP", [9, 18, 0, 1]), ProfileFixture.pngChunk(profile)] {
            #expect(try analyze(orange.png(chunk)).warnings.contains { $0.message.contains("HDR") })
        }
    }

    /// Each kind of ICC tone curve, with the linear light that the standard gives for levels 51 and 204.
    @Test(
        arguments: [
            (ProfileFixture.curve(table: []), 0.2, 0.8), (ProfileFixture.curve(table: [512]), 0.04, 0.64),
            (ProfileFixture.curve(table: [0, 13_107, 65_535]), 0.08, 0.68),
            (ProfileFixture.curve(formula: 1, [2, 2, -1]), 0, 0.36),
            (ProfileFixture.curve(formula: 2, [2, 2, -1, 0.1]), 0.1, 0.46),
            (ProfileFixture.curve(formula: 3, [2, 1, 0, 0.5, 0.5]), 0.1, 0.64),
            (ProfileFixture.curve(formula: 4, [2, 1, 0, 0.5, 0.5, 0.2, 0.05]), 0.15, 0.84),
        ] as [([UInt8], Double, Double)])
    func everyKindOfCurveApplies(curve: [UInt8], dark: Double, bright: Double) throws {
        let profile = JPEGFixture.segments(profile: ProfileFixture.gray(curve: curve))
        for (level, light) in [(UInt8(51), dark), (204, bright)] {
            let bytes = JPEGFixture(space: .gray, quality: 100, segments: profile).encode(.flat(level, 0, 0))
            expectColor(
                try analyze(bytes).color, near: Levels(repeating: ProfileFixture.level(light)), within: 0.6)
        }
    }
}
