internal import CGalleryInterface
import GalleryColor
import GalleryOptions
import GalleryRecords

/// A record's values as C strings. All are made at once, so that threads can share them with no lock.
final class Record {
    fileprivate let json: CText
    fileprivate var fields: [String: CText] = [:]

    fileprivate var thumbnails: [gallerybg_thumbnail] = []
    fileprivate var thumbnailPaths: [CText?] = []
    /// Owns the memory that `thumbnails` point to.
    private var blocks: [CText] = []

    init(_ record: ImageRecord) {
        for thumbnail in record.thumbnails {
            let format = CText(thumbnail.format.rawValue)
            let data = CText(bytes: thumbnail.data)
            blocks += [format, data]
            thumbnailPaths.append(thumbnail.path.map { CText(bytes: $0.bytes) })
            thumbnails.append(
                gallerybg_thumbnail(
                    width: thumbnail.width, height: thumbnail.height, format: format.pointer,
                    data: data.pointer, size: thumbnail.data.count))
        }
        json = CText(record.fields.json)
        for field in CSVField.all {
            for (column, cell) in zip(field.columns, field.cells(of: record)) where !cell.isEmpty {
                fields[column] = CText(cell)
            }
        }
    }
}

/// `gallerybg_record_json`
@_cdecl("gallerybg_record_json")
public func recordJSON(_ handle: UnsafeRawPointer?) -> UnsafePointer<CChar>? {
    var text: CText?
    _ = call { text = try object(Record.self, at: handle, "the record").json }
    return text?.pointer
}

/// `gallerybg_record_field`
@_cdecl("gallerybg_record_field")
public func recordField(_ handle: UnsafeRawPointer?, name: UnsafePointer<CChar>?) -> UnsafePointer<CChar>? {
    var text: CText?
    _ = call {
        let name = String(cString: try required(name, "the name"))
        text = try object(Record.self, at: handle, "the record").fields[name]
    }
    return text?.pointer
}

/// `gallerybg_record_thumbnail`
@_cdecl("gallerybg_record_thumbnail")
public func recordThumbnail(_ handle: UnsafeRawPointer?, index: Int, result: UnsafeMutableRawPointer?)
    -> UInt32
{
    call {
        let thumbnails = try object(Record.self, at: handle, "the record").thumbnails
        guard thumbnails.indices.contains(index) else { throw UsageError("the record has no such thumbnail") }
        try required(result, "the result").storeBytes(of: thumbnails[index], as: gallerybg_thumbnail.self)
    }
}

/// `gallerybg_record_thumbnail_path`
@_cdecl("gallerybg_record_thumbnail_path")
public func recordThumbnailPath(_ handle: UnsafeRawPointer?, index: Int) -> UnsafePointer<CChar>? {
    var text: CText?
    _ = call {
        let paths = try object(Record.self, at: handle, "the record").thumbnailPaths
        if paths.indices.contains(index) { text = paths[index] }
    }
    return text?.pointer
}

/// `gallerybg_record_free`
@_cdecl("gallerybg_record_free")
public func freeRecord(_ handle: UnsafeRawPointer?) { release(handle) }
