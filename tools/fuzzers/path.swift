import GalleryMotion

/// Requires any path that parses to have a finite size, to survive trimming and fitting, and to read back as itself.
func fuzzPath(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    let text = String(decoding: UnsafeRawBufferPointer(start: start, count: min(count, 512)), as: UTF8.self)
    do {
        let path = try VectorPath(svg: text)
        precondition((try? VectorPath(svg: path.svgData())) == path)
        precondition(path.length.isFinite)
        _ = path.trimmed(from: 0.2, to: 0.7).fitted(to: VectorRect(width: 100, height: 50))
    } catch {
        precondition((0...text.utf8.count).contains(error.position))
    }
    return 0
}
