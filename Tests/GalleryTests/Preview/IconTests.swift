import GalleryMotion
import GalleryPreview
import GallerySystem
import Testing

@Suite(.needs(.expat)) struct IconTests {
    @Test func readsFilledPathsAndSkipsWhatIsNotDrawn() throws {
        let icon = try SVGIcon(
            svg: """
                <?xml version="1.0"?><!DOCTYPE svg><!-- <circle/> -->
                <svg fill-rule='evenodd'><title>a &amp; b</title><defs><rect/></defs><inkscape:grid/>
                <path d="M0 0h24v24z" fill="none"/><g style="display:none"><text/></g><rect fill-opacity="0.0"/>
                <g><path d = "M0 0&#10;h3v4z"></path></g><path style="fill-rule: nonzero" fill="#000002" opacity="100%" d="m1 1h1v1z"/></svg>
                """)
        #expect(
            icon.parts.map { "\($0.path.svgData()) \($0.fillRule)" } == [
                "M0 0L3 0L3 4Z evenOdd", "M1 1L2 1L2 2Z nonzero",
            ])
    }

    @Test(arguments: [
        (#"<g transform="scale(2)"><path d="M0 0h1"/></g>"#, "a transform"),
        (#"<path style="transform:rotate(9deg)" d="M0 0h1"/>"#, "a transform"),
        (#"<circle r="1"/>"#, "<circle>"), (##"<use href="#a"/>"##, "<use>"),
        (##"<path clip-path="url(#a)" d="M0 0h1"/>"##, "a clip-path"),
        (#"<path fill="none" stroke="red" d="M0 0h1"/>"#, "strokes"),
        (#"<path d="M0 0h1"/><path fill="white" d="M0 0h1"/>"#, "(#000 and white)"),
        (#"<path d="M0 0h1"/><path fill-opacity=".35" d="M0 0h1"/>"#, "opacity"),
        (#"<path d="M0 0h1"/><g style="opacity:40%"><path opacity="1" d="M0 0h1"/></g>"#, "opacity"),
        ("<style>.a{opacity:.4}</style>", "<style>"),
        ("<style>.a{fill:none}</style>", "<style>"), (#"<path d="M0 0h"/>"#, "position 5"),
        ("<g>", "well-formed"), ("", "no filled <path>"),
    ])
    func saysWhatItCannotDraw(content: String, words: String) {
        #expect { try SVGIcon(svg: "<svg>\(content)</svg>") } throws: { "\($0)".contains(words) }
    }
}
