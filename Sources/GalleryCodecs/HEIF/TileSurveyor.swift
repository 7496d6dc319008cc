/// Surveys an opaque HEIC or AVIF picture. Every tile must be decoded, but few of its pixels converted.
struct TileSurveyor: Surveyor {
    private let picture: TiledPicture
    private let host: any DecodingHost

    init(_ picture: TiledPicture, host: any DecodingHost) throws {
        try Doubt.unless(picture.isOpaque, else: "it has alpha")
        try Doubt.unless(
            Double(picture.header.area.pixelCount) >= 4 * PlanarPicture.pixelsDrawn,
            else: "the picture is small")
        try host.reserveMemory(bytes: picture.workingBytes)
        self.picture = picture
        self.host = host
    }

    func read(_ surveys: [Survey]) throws -> [SurveyReport] {
        let decoder = try picture.makeDecoder()
        defer { withExtendedLifetime(decoder) {} }
        for index in picture.layout.tiles.indices {
            try host.checkCancellation()
            // A tile outside the areas is decoded too, so that damage anywhere in the file is found.
            let tile = try picture.decodeTile(index, with: decoder, isExact: false)
            for survey in surveys { tile.serve(survey) }
            if let sink = host.picture { try tile.deliverPlanes(to: sink) }
        }
        return surveys.map { _ in .truePixels }
    }
}
