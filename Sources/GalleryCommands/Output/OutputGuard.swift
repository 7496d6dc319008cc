import GalleryCodecs
import GalleryColor
import GalleryImaging
import GalleryOptions
import GallerySystem

/// Keeps a mistyped `-o` from destroying a picture or an input. Commands ask it before they write a file.
struct OutputGuard {
    private let inputs: [ImagePath]

    /// The inputs are the operands, the cache, and any other `inputs` of the command.
    init(_ invocation: Invocation, inputs: [ImagePath?] = []) {
        self.inputs = invocation.operands + (inputs + [invocation[MeasuringOptions.cache]]).compactMap { $0 }
    }

    /// Refuses an output that is an input, or is an image by its name or content. The images in a folder or
    /// list may not be known yet, so all are protected, except those named for the format being written.
    func check(_ output: ImagePath?, writing formatExtension: String? = nil) throws(UsageError) {
        guard let output, output != "-" else { return }
        let existing = try? FileSystem.status(of: output)
        if let existing, existing.kind == .regular,
            inputs.contains(where: { (try? FileSystem.status(of: $0))?.identity == existing.identity })
        {
            throw UsageError("-o would replace '\(output)', which is one of the inputs")
        }
        let named = output.fileExtension.flatMap(ImageFormat.named(byExtension:))
        let found = existing?.kind == .regular ? (try? ImageFile.format(at: output)) : nil
        let written = formatExtension.flatMap(ImageFormat.named(byExtension:))
        // An SVG with no extension may be replaced: it may be an animation, and folder scans skip SVG.
        let isOwnKind = { (format: ImageFormat) in
            format.title == written?.title && (named != nil || !format.isDefault)
        }
        guard let image = [found, named].compactMap({ $0 }).first(where: { !isOwnKind($0) }) else { return }
        throw UsageError("-o would put other data in place of the \(image.title) image '\(output)'")
    }
}
