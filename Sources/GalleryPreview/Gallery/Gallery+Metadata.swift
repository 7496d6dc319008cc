import GalleryColor
import GalleryImaging
import GallerySystem

/// What can be done to a gallery without decoding its pictures.
extension Gallery {
    /// Sorts the pages, and reads no more of the pictures than the order needs.
    package func sort(by order: PictureOrder?) {
        guard let order else { return }
        if order == .color { measure(Array(pages.indices)) }
        var times = [CaptureTime?](repeating: nil, count: pages.count)
        if order.isByTime {
            forEachPage(Self.metadata) { place, metadata in
                times[place] = try? metadata?.get().taken
                // Any other error is specific to the picture, and is reported when it is measured.
                if case .failure(let error) = metadata, error.code == .missingLibrary {
                    notices.append(.failure("\(error.at(pages[place].input?.path ?? ""))"))
                }
            }
        }
        let sorted = order.sorted(Array(zip(pages, times)), style: style) { page, taken in
            (page.record ?? ImageRecord(path: page.input?.path ?? "", color: nil), taken)
        }
        pages = sorted.map(\.0)
    }

    /// Removes and returns the photos in folders that are rated as rejected. A file named directly stays.
    package func removeRejected() throws(GalleryFailure) -> [ImagePath] {
        var kept: [Page] = []
        var rejected: [ImagePath] = []
        forEachPage { page, cancellation in
            page.isFromFolder ? Self.metadata(of: page, cancellation: cancellation) : nil
        } then: { place, metadata in
            let file = pages[place].input?.path ?? ""
            switch metadata {
            case .success(let metadata) where metadata.isRejected:
                rejected.append(file)
                notices.append(.remark("\(file): left out, since it is rated as rejected"))
            // In the next two cases the rating is unknown. The photo may be rejected, so it is not shown.
            case .success(let metadata) where metadata.unreadableRating != nil:
                let fault = metadata.unreadableRating ?? ""
                let cause = "\(fault), so its rating cannot be read; mend that, or name the file"
                kept.append(Page(.failed(file, ImageError(.corrupt, cause))))
            case .failure(let error):
                kept.append(Page(.failed(file, error)))
            default:
                kept.append(pages[place])
            }
        }
        guard !kept.isEmpty else { throw Self.noPages }
        pages = kept
        return rejected
    }

    /// Reads the metadata of a page's picture. Nil for a page with no picture.
    @Sendable private static func metadata(of page: Page, cancellation: Cancellation) -> Result<
        PictureMetadata, ImageError
    >? {
        guard let input = page.picture else { return nil }
        return Result { () throws(ImageError) in
            try ResourceGate.shared.run { () throws(ImageError) in
                try ImageFile(input, cancellation: cancellation).metadata()
            }
        }
    }
}
