import GalleryColor
import GalleryOptions
import GalleryPreview

private let output = Option.file(
    "output", letter: "o", help: "Write to this file instead of standard output.")

extension Command {
    static let script = Command(
        name: "script", summary: "Write the script that gives any web page a gallery's background.",
        synopsis: "[-o FILE.js]",
        details: [
            """
            Give a gallery the attribute data-gallerybg, and each slide its data-color. As the slides scroll, the \
            script sets the CSS properties --gallerybg-color and --gallerybg-text. It has no dependencies.
            """
        ],
        options: [output],
        examples: [("-o gallerybg.js", "The file for a script element.")],
        run: { invocation, console in
            try invocation.refuseOperands()
            try invocation[output]?.requireExtension("js")
            try OutputGuard(invocation).check(invocation[output])
            try console.writing(to: invocation[output]) { try $0.write(WebSource.script) }
        })
}
