import GalleryOptions
import Testing

@testable import GalleryCommands

struct UsageTests {
    // Swift 6.0 crashes on an interpolation within the arguments of a macro.
    static let mistakes: [(String, String)] = [
        ("analyse", "unknown command 'analyse'; did you mean 'analyze'?"),
        ("analyze", "name at least one image or folder"),
        ("analyze . --recusrive", "unknown option '--recusrive'; did you mean '--recursive'?"),
        ("analyze . -format json", "unknown option '-format'; did you mean '--format'?"),
        ("analyze . --zebra", "unknown option '--zebra'"),
        ("analyze . --exact=yes", "--exact takes no value"),
        ("analyze . -j0", "--jobs takes a whole number from 1 to 1024, not '0'"),
        ("analyze . -o photo.jpg", "cannot tell the format of 'photo.jpg' from its extension; add --format"),
        ("analyze - -", "'-' is given twice, but standard input can be read only once"),
        ("at --offset 1", "--width is required"),
        ("at --offset --width 3", "--offset needs a value: --offset X"),
        ("at --offset 1 --width 0", "--width takes a number above 0, not '0'"),
        ("at --offset nan --width 1", "--offset takes \(Offsets.expectation), not 'nan'"),
        (
            "at --offset 540,5 --width 1",
            "--offset takes \(Offsets.expectation), not '540,5'; write decimals with a point"
        ),
        ("at --offset 0:9:0 --width 1", "--offset takes \(Offsets.expectation), not '0:9:0'"),
        (
            "at --offset 1 --width 5 --spacing -5",
            "--width and --spacing must add up to a finite number above 0"
        ),
        (
            "at --space oklhc",
            "--space takes one of srgb, linear, oklab, oklch, not 'oklhc'; did you mean 'oklch'?"
        ),
        (
            "at --colors #000,red",
            "--colors takes hex colors with commas between them, such as '#000,#f00,#00f', not '#000,red'"
        ),
        ("at . --colors 000 --offset 0 --width 1", "give either --colors or a gallery, not both"),
    ]

    @Test(arguments: mistakes) func wrongUsage(line: String, message: String) throws {
        let run = try Run(line)
        #expect(run.errors.split(separator: "\n").first == "gallerybg: \(message)"[...])
        #expect(run.status == 2)
        #expect(run.output.isEmpty)
    }

    @Test func everyCommandHasHelpWithExamples() throws {
        for command in Program.commands {
            let run = try Run("\(command.name) --help")
            #expect(run.status == 0)
            #expect(run.output.contains("Examples:"))
            #expect(command.options.allSatisfy { run.output.contains("--" + $0.form.name) })
            #expect(try run.output == Run("help \(command.name)").output)
        }
        #expect(try Run("--version").output == "gallerybg \(Program.version)\n")
        #expect(try Run("").status == 2)
    }

    @Test func aValueThatLooksLikeHelpIsAValue() throws {
        #expect(try Run("preview --colors 000 -o - --title -h").output.contains("<title>-h</title>"))
        for line in ["preview -h", "preview --zebra -h", "preview --title --help", "preview --title x -h"] {
            #expect(try Run(line).output == Run("help preview").output)
        }
    }

    @Test func spellingsOfOptions() throws {
        let parsed = try #require(
            try Invocation(
                parsing: ["-rj4", "a", "--method=rms", "--", "--exact", "-h"], options: MeasuringOptions.all))
        #expect(parsed.operands == ["a", "--exact", "-h"])
        #expect(parsed.jobs == 4)
        #expect(parsed[MeasuringOptions.method] == .rms)
        #expect(parsed.has(MeasuringOptions.recursive))
        #expect(!parsed.has(MeasuringOptions.exact))
    }
}
