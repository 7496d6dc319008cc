import GalleryColor
import GalleryMotion
import GalleryOptions
import GalleryPreview

private let output = Option.file(
    "output", letter: "o", help: "Write the SVG to this file (default: standard output).")
private let time = Option.number(
    "time", "SECONDS", expecting: "a number of 0 or more", help: "Write a still of this moment."
) { $0 >= 0 }

extension Command {
    static let animate = Command(
        name: "animate", summary: "Write a motion effect as an SVG that plays by itself.",
        synopsis: "wipe|checkerboard|blob|path [DATA|ICON.svg] [OPTIONS]",
        details: [
            "The path effect takes SVG path data or a one-color icon file, and draws a star without either."
        ],
        options: [output, time] + MotionOptions.all,
        operandChoices: { Effect.allCases.map(\.rawValue) },
        examples: [
            ("wipe --wipe 30 -o wipe.svg", "Wipe at 30 degrees."),
            ("blob --pages 12 --colors '#fff,#246' -o blob.svg", "A white indicator on blue."),
            ("checkerboard --time 1.5 -o still.svg", "One moment."),
            ("path 'M0 0h3v4z' --swift swiftui", "Turn path data into Swift."),
        ],
        run: runAnimate)
}

private func runAnimate(_ invocation: Invocation, console: Console) throws {
    let effect: Effect = try invocation.firstOperand(as: "effect")
    try invocation.refuseOperands(after: effect == .path ? 2 : 1)
    for other in Effect.allCases where other != effect {
        if let option = other.ownOptions.first(where: { invocation.has($0) }) {
            throw UsageError("--\(option.form.name) is for \(other.rawValue), not \(effect.rawValue)")
        }
    }
    try invocation[output]?.requireExtension(invocation.has(MotionOptions.swift) ? "swift" : "svg")
    try OutputGuard(invocation).check(invocation[output], writing: "svg")

    let text: String
    if let style = invocation[MotionOptions.swift] {
        let parts = try Effect.pathParts(invocation.operands.dropFirst().first)
        let note =
            parts.contains { $0.fillRule == .evenOdd } ? "// Fill this path by the even-odd rule.\n" : ""
        text = note + VectorPath(elements: parts.flatMap(\.path.elements)).swiftSource(for: style)
    } else {
        let show = try effect.show(invocation)
        text =
            invocation[time].map { SVGWriter.still(show.frame($0)) }
            ?? SVGWriter.animation(duration: show.length, frame: show.frame)
    }
    try console.writing(to: invocation[output]) { try $0.write(text) }
}
