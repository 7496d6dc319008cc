import GalleryCodecs
import GalleryColor

extension OpenImage {
    /// Measures the picture and makes its thumbnails, in as few decodes as it can.
    package func read(measuring: Measuring, thumbnails specs: [ThumbnailSpec] = []) throws(ImageError)
        -> ImageRecord
    {
        try file.source.checked { () throws(ImageError) in
            let plan = try Plan(for: self, measuring: measuring, thumbnails: specs)
            if plan.measuresEmbeddedPreview { file.route.add(.embeddedPreview) }
            let findings = try PlanRunner.run(plan.steps, on: file)
            return try record(of: plan, findings: findings)
        }
    }

    /// Makes only thumbnails, one for each spec, for a caller that has the record already.
    package func thumbnails(_ specs: [ThumbnailSpec]) throws(ImageError) -> [Thumbnail] {
        try file.source.checked { () throws(ImageError) in
            let plan = try Plan(for: self, measuring: nil, thumbnails: specs)
            _ = try PlanRunner.run(plan.steps, on: file)
            return plan.maker?.thumbnails ?? []
        }
    }

    private func record(of plan: Plan, findings: PlanRunner.Findings) throws(ImageError) -> ImageRecord {
        let measurement = plan.gauges?.measurement ?? ColorMeasurement(color: nil, coverage: 0)
        var record = ImageRecord(path: file.path, measurement: measurement)
        record.thumbnails = plan.maker?.thumbnails ?? []
        record.format = format?.id
        (record.width, record.height) = header.statedSize
        record.isFromThumbnail = plan.measuresEmbeddedPreview || header.isPreview
        record.warnings = findings.warnings
        let animation = decoder.animation
        record.metadata.isAnimated = animation != nil
        guard findings.extent == .cut || animation == .cut else { return record }

        // If nothing was visible, the missing part may well be, so the picture cannot be called empty.
        guard record.color != nil else { throw .cutShort(format?.title ?? "image") }
        let measured = findings.extent == .cut ? "the part that is there" : "its first frame, which is whole"
        let warning = ImageWarning(.cutShort, "the file is cut short, so this is the color of \(measured)")
        record.warnings.insert(warning, at: 0)
        record.status = .partial
        return record
    }
}
