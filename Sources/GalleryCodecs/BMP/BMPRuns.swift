import GalleryColor

/// Unpacks a BMP's run-length encoding. Skipped pixels are transparent, as in browsers.
struct BMPRuns {
    /// The codes that follow a count of zero. Any other value is the number of literal pixels that follow.
    private enum Escape {
        static let endOfRow: UInt8 = 0
        static let endOfPicture: UInt8 = 1
        static let move: UInt8 = 2
    }

    private let source: ByteSource
    private let header: BMPHeader
    private var position: Int
    private var x: Int = 0
    private var rowsToSkip: Int = 0
    private var rowsLeft: Int

    init(source: ByteSource, header: BMPHeader) {
        self.source = source
        self.header = header
        position = header.dataStart
        rowsLeft = header.image.height
    }

    mutating func nextRow() throws(ImageError) -> [SIMD4<UInt8>] {
        var row = [SIMD4<UInt8>](repeating: .zero, count: header.image.width)
        rowsLeft -= 1
        // A picture whose last row is full needs no end mark.
        while rowsToSkip == 0, rowsLeft > 0 || x < row.count {
            let pair = try take(2)
            switch (pair[0], pair[1]) {
            case (0, Escape.endOfRow):
                x = 0
                rowsToSkip = 1
            case (0, Escape.endOfPicture):
                rowsToSkip = .max
            case (0, Escape.move):
                let distances = try take(2)
                x += Int(distances[0])
                rowsToSkip = Int(distances[1])
            case (0, let count):
                let size = (Int(count) * header.bitsAPixel).dividedRoundingUp(by: 16) * 2
                try paint(try take(size), count: Int(count), in: &row)
            case (let count, let value):
                try paint([value], count: Int(count), in: &row)
            }
        }
        rowsToSkip -= 1
        return row
    }

    private mutating func take(_ count: Int) throws(ImageError) -> [UInt8] {
        let bytes = source.bytes(at: position, count: count)
        guard bytes.count == count else { throw .cutShort("BMP") }
        position += count
        return bytes
    }

    /// Paints `count` pixels from `bytes`, which repeat if they are too few.
    private mutating func paint(_ bytes: [UInt8], count: Int, in row: inout [SIMD4<UInt8>]) throws(ImageError)
    {
        // Writers may code a row's padding too.
        guard x + count <= header.rowSize * 8 / header.bitsAPixel else {
            throw .damaged("BMP", "a run passes the end of its row")
        }
        let isPacked = header.bitsAPixel == 4
        for index in 0..<count where x + index < row.count {
            let byte = bytes[(isPacked ? index / 2 : index) % bytes.count]
            let nibble = index.isMultiple(of: 2) ? byte >> 4 : byte & 15
            row[x + index] = header.palette[Int(isPacked ? nibble : byte)]
        }
        x += count
    }
}
