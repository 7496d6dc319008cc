import GalleryColor

/// Reads a reduced picture, and a sample of true pixels, for much less than it takes to read every pixel.
package protocol Surveyor {
    /// Serves all the surveys in one pass, and reports on each. What one gets never depends on the others.
    func read(_ surveys: [Survey]) throws -> [SurveyReport]
}

/// One consumer's request to a surveyor, with the callbacks that take the results.
package struct Survey {
    package struct Request: Equatable {
        /// The parts of the picture that matter, which do not overlap.
        package var areas: [PixelArea]
        /// How large a sample to take, where 1 is usually enough for a mean, and 0 takes no patches.
        package var effort: Double = 1
        /// The least number of patches to sample, if any are sampled.
        package var leastPatches: Double = 0
        /// If block means are sure to give the areas' mean within this many levels, sampling is skipped.
        package var tolerance: Double?
        /// For a picture without block means: where to take true pixels, instead of a reduced picture.
        package var places: SamplePlaces?

        /// Whether the survey for this request has all that another one needs.
        package func serves(_ other: Request) -> Bool {
            self == other || (other.effort == 0 && (areas, places) == (other.areas, other.places))
        }

        package init(areas: [PixelArea], tolerance: Double?) {
            self.areas = areas
            self.tolerance = tolerance
        }
    }

    package let request: Request
    /// Takes the reduced picture. Each of its pixels stands for a square of true ones, of which only the part
    /// within the given area counts.
    package let addReduced: (SampleRun, RunPlacement, _ within: PixelArea) -> Void
    /// Takes the sampled patches, in the picture's order.
    package let addPatch: (Patch) -> Void

    /// Whether another survey often follows, so that a surveyor should keep what it has read.
    package var isOftenRepeated: Bool = false

    package init(
        _ request: Request, addReduced: @escaping (SampleRun, RunPlacement, PixelArea) -> Void,
        addPatch: @escaping (Patch) -> Void
    ) {
        self.request = request
        self.addReduced = addReduced
        self.addPatch = addPatch
    }
}

/// A few randomly sampled blocks of the picture, both decoded in full and as block means.
package struct Patch {
    /// The side of a block, in pixels.
    package static let blockSize: Int = 8

    /// Where the blocks lie. They may overhang the picture.
    package let area: PixelArea
    /// How many patches this one stands for: one over its chance of being drawn.
    package let weight: Double
    /// Both this and `blockMeans` are rows without padding.
    package let pixels: SampleRun
    package let blockMeans: SampleRun
}

/// What a survey's reduced picture turned out to be.
package enum SurveyReport {
    /// True pixels, one sampled from each square. There were no patches.
    case truePixels
    /// Block means, with patches that tell how far off they are. More effort pays up to `mostEffort`.
    case sampledBlocks(mostEffort: Double)
    /// Block means within the tolerance, with no patches. `bias` is their mean loss to rounding, in levels.
    case vouchedBlocks(bias: SIMD3<Double>, detail: BlockDetail)
}
