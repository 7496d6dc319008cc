import GalleryColor

/// What one pass over an image found.
struct Reading {
    let measurement: ColorMeasurement
    private let extent: Extent
    private let warnings: [String]
    private let libraryProblem: ImageError?

    /// Whether installing an optional library would change the result.
    var lacksLibrary: Bool { libraryProblem != nil }

    init(_ measurement: ColorMeasurement, extent: Extent, pipeline: RowPipeline) {
        self.measurement = measurement
        self.extent = extent
        warnings = pipeline.warnings
        libraryProblem = pipeline.libraryProblem
    }

    /// Throws for a cut file that showed nothing, since its missing part may well be visible.
    func record(path: ImagePath, format: ImageFormat, header: ImageHeader) throws(ImageError) -> ImageRecord {
        if let libraryProblem, libraryProblem.code == .outOfResources { throw libraryProblem }
        var record = ImageRecord(path: path, measurement: measurement)
        record.format = format.name
        record.width = header.uprightSize.width
        record.height = header.uprightSize.height
        record.warnings = warnings
        guard extent == .cut else { return record }
        guard record.color != nil else { throw .cutShort(format.title) }
        record.status = .partial
        record.warnings.insert("the file is cut short, so this is the color of the part that is there", at: 0)
        return record
    }
}
