import GalleryColor
import GalleryRecords

/// A record's texts. All are made at once, so that threads can share them with no lock.
final class Record {
    fileprivate let json: CText
    fileprivate var fields: [String: CText] = [:]

    init(_ record: ImageRecord) {
        json = CText(record.fields.json)
        for field in RecordField.all {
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

/// `gallerybg_record_free`
@_cdecl("gallerybg_record_free")
public func freeRecord(_ handle: UnsafeRawPointer?) { release(handle) }
