import GalleryColor
import GalleryImaging
import GalleryPreview
import GallerySystem

/// Reads a gallery's pictures, and writes its page as one file or as a site.
struct PreviewWriter {
    var gallery: Gallery
    /// The page with all its settings, but no records yet.
    var page: GalleryPage
    let plan: RenditionPlan
    let console: Console

    mutating func writeFile(to destination: ImagePath, links: Bool) throws {
        try console.writing(to: destination) { stream in
            let picture =
                try links ? linkPictures(from: destination.folder) : embedPictures(near: destination)
            try page.write(figure: { try figure(ofPage: $0, picture: picture) }, to: stream.write)
        }
        let unshown = page.records.count { $0.format == "heic" || $0.format == "tiff" }
        if links, unshown > 0 {
            console.report(
                "warning: most browsers cannot show linked HEIC or TIFF files, and there are \(unshown)")
        }
        guard destination != "-" else { return }
        let mayMeanSite = destination.fileExtension == nil && FileSystem.kind(of: destination) == .regular
        console.report(
            "wrote \(destination.forTerminal)" + (mayMeanSite ? " as one file; a site's name ends in /" : ""))
    }

    mutating func writeSite(to destination: ImagePath) throws {
        let folder = try SiteFolder(destination)
        gallery.removePages(where: folder.owns)
        let site = try Site(folder: folder, analyzer: gallery.analyzer, plan: plan)
        var pages: [Site.Page] = []
        try gallery.makePictures { page, cancellation in
            Result { try Self.sitePage(for: page, site: site, cancellation: cancellation) }
        } then: { result in
            guard let made = try result.get() else { return }
            if gallery.pages[pages.count].record == nil {
                console.reportProblems(of: made.record)
            } else if let problem = made.problem {
                console.fail("\(made.record.path.forTerminal): \(problem.message)")
            }
            pages.append(made)
        }
        let shown = pages.count { $0.problem == nil }
        guard shown > 0 else {
            throw CommandFailure("no picture could be read, so \(destination.forTerminal) was left as it was")
        }
        page.records = pages.map(\.record)
        try site.publish(pages, as: page)
        let reused = pages.count { $0.isReused }
        console.report(
            "wrote \(destination.forTerminal) (pictures: \(shown - reused) new, \(reused) unchanged)")
    }

    private static func sitePage(for page: Gallery.Page, site: Site, cancellation: Cancellation) throws
        -> Site.Page?
    {
        guard let input = page.picture else {
            return page.record.map { Site.Page(record: $0, problem: $0.error) }
        }
        return try site.page(for: input, saved: page.record, cancellation: cancellation)
    }

    private mutating func embedPictures(near destination: ImagePath) throws -> (Int) throws ->
        GalleryPage.Picture
    {
        let isFile = FileSystem.kind(of: destination) ?? .regular == .regular && destination != "-"
        let folder = isFile ? destination.folder : ImagePath(HostProcess.variable("TMPDIR") ?? "/tmp")
        let embedded = try EmbeddedPictures(of: gallery, plan: plan, spoolFolder: folder, console: console)
        page.records = embedded.records
        return embedded.picture
    }

    private mutating func linkPictures(from folder: ImagePath) throws -> (Int) throws -> GalleryPage.Picture {
        let links = try RelativeLinks(from: folder)
        page.records = gallery.allRecords()
        return { [gallery] index in
            let page = gallery.pages[index]
            if let error = page.record?.error { throw error }
            guard let input = page.picture, let saved = page.record else { return .blank }
            // A manifest may lack the size, or have outlived the file.
            let isCurrent = saved.width != nil && FileSystem.kind(of: input.path) != nil
            let record = isCurrent ? saved : try gallery.analyzer.analyze(file: input.path)
            return .linked(links.path(to: input.path), width: record.width ?? 1, height: record.height ?? 1)
        }
    }

    private func figure(ofPage index: Int, picture: (Int) throws -> GalleryPage.Picture) throws -> PageFigure
    {
        do {
            var figure = PageFigure(try picture(index))
            if page.captions != .name, let input = gallery.pages[index].picture {
                figure.notes = PictureNotes(of: input)
            }
            return figure
        } catch let error as ImageError {
            let record = page.records[index]
            if record.error == nil || !console.hasFailed {
                console.fail("\(record.path.forTerminal): \(error.message)")
            }
            return PageFigure(problem: error)
        }
    }
}
