import GalleryCodecs
import GalleryColor
import GallerySystem

/// The result of analyzing one input. A failure gives an error record.
package struct Analysis: Sendable {
    package var record: ImageRecord
    package var taken: CaptureTime?
    package var route = Route()

    /// Returns the record, or throws its error if it has one.
    func recordOrThrow() throws(ImageError) -> ImageRecord {
        if let error = record.error { throw error }
        return record
    }
}

extension GalleryAnalyzer {
    package var limits: ImageLimits { ImageLimits(pixels: maxPixels, formats: acceptedFormats) }

    package var measuring: Measuring {
        var measuring = Measuring()
        measuring.options = options
        measuring.isExact = isExact
        measuring.usesEmbeddedPreview = usesThumbnails
        return measuring
    }

    /// Analyzes one input with all of this analyzer's settings. Every language's `analyze` calls this.
    package func analysis(of input: ImageInput, cancellation: Cancellation? = nil) -> Analysis {
        var route = Route()
        do {
            return try ResourceGate.shared.run { () throws(ImageError) in
                let file = try ImageFile(input, cancellation: cancellation)
                defer { route = file.route }
                let record = try completeRecord(of: file)
                return Analysis(
                    record: record, taken: readsCaptureTime ? try file.metadata().taken : nil,
                    route: file.route)
            }
        } catch {
            return Analysis(record: ImageRecord(path: input.path, error: error), route: route)
        }
    }

    /// An open image's record, from the cache if that has it, and with these thumbnails.
    package func record(of image: OpenImage, thumbnails specs: [ThumbnailSpec]) throws(ImageError)
        -> ImageRecord
    {
        try read(image, thumbnails: specs, cached: cacheSlot(for: image.file))
    }

    /// A file's record, with its thumbnails and metadata if those are wanted.
    private func completeRecord(of file: ImageFile) throws(ImageError) -> ImageRecord {
        let cached = cacheSlot(for: file)
        let specs = thumbnails?.specs ?? []
        // Opening some formats reads much of the file, which a warm cache must not have to do.
        if let record = cached?.record, specs.isEmpty, !includesMetadata { return record }

        let image = try OpenImage(file, limits)
        var folder: ThumbnailFolder.Slot?
        if let thumbnailFolder, !specs.isEmpty {
            folder = try ThumbnailFolder(thumbnailFolder).slot(for: image, specs: specs)
        }
        let kept = folder?.kept
        var record = try read(image, thumbnails: kept == nil ? specs : [], cached: cached)
        if let kept {
            record.thumbnails = kept
        } else if let folder {
            record.thumbnails = try folder.store(record.thumbnails)
        }
        if includesMetadata { try file.metadata().describe(&record) }
        if includesMetadata || thumbnails?.keepsCredits == true, let warning = try file.metadata().warning {
            record.warnings.append(warning)
        }
        return record
    }

    /// Measures the picture only if the cache lacks its record.
    private func read(_ image: OpenImage, thumbnails specs: [ThumbnailSpec], cached: ResultCache.Slot?)
        throws(ImageError) -> ImageRecord
    {
        if var record = cached?.record {
            record.thumbnails = try image.thumbnails(specs)
            return record
        }
        let record = try image.read(measuring: measuring, thumbnails: specs)
        cached?.store(record)
        return record
    }

    private func cacheSlot(for file: ImageFile) -> ResultCache.Slot? {
        let slot = cache?.slot(for: file, measuring: measuring, limits: limits)
        if slot?.record != nil { file.route.add(.cache) }
        return slot
    }
}
