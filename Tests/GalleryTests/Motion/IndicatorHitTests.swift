import GalleryMotion
import Testing

struct IndicatorHitTests {
    @Test func aTapFindsTheNearestVisibleSlot() {
        // Three slots of 40 with gaps of 70 have their centers at 90, 200 and 310.
        let bounds = VectorRect(width: 400, height: 60)
        let three = BlobIndicator(pageCount: 3, bounds: bounds)
        let pages = [0, 144, 146, 400, 401, .nan].map {
            three.page(at: VectorPoint(x: $0, y: 30), span: BlobSpan(page: 0))
        }
        #expect(pages == [0, 0, 1, 2, nil, nil])
        let many = BlobIndicator(pageCount: 100, bounds: bounds)
        #expect(
            [0, 200, 400].map { many.page(at: VectorPoint(x: $0, y: 30), span: BlobSpan(page: 50)) } == [
                46, 50, 54,
            ])
    }

    @Test func theBlobTakesASize() throws {
        var indicator = BlobIndicator(pageCount: 3, bounds: VectorRect(width: 400, height: 60))
        indicator.blobRadius = 5
        let blob = indicator.frame(for: BlobSpan(page: 0), color: .white, slotColor: .black).layers[1]
        #expect(abs(try #require(blob.path.bounds).height - 10) < 1e-6)
    }
}
