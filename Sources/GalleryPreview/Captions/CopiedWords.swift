import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryRecords

/// A text field that people type into a manifest, and that `--metadata` may also copy there from the file.
package enum WordField: String, CaseIterable {
    case title, alt, description

    private static let fingerprintLength: Int = 8

    var path: WritableKeyPath<ImageRecord, String?> {
        switch self {
        case .title: \.title
        case .alt: \.alt
        case .description: \.metadata.description
        }
    }

    /// The field's name and a hash of the text, which a record's `copied` lists for a text from the file.
    func mark(of text: String) -> String {
        "\(rawValue):\(Fingerprint(text.trimmed.utf8).text.prefix(Self.fingerprintLength))"
    }

    /// The field's hash in a saved record's `copied`, if it has one.
    func mark(in record: ImageRecord) -> String? { record.copiedMark(for: rawValue) }
}

extension ImageRecord {
    /// The fields that have a text, even an empty one.
    var fieldsWithWords: [WordField] { WordField.allCases.filter { self[keyPath: $0.path] != nil } }

    /// The record without the texts that are still as they were copied from its file.
    var withOnlyTypedWords: ImageRecord {
        var record = self
        for field in WordField.allCases {
            guard let mark = field.mark(in: self), let text = self[keyPath: field.path] else { continue }
            if field.mark(of: text) == mark { record[keyPath: field.path] = nil }
        }
        return record
    }
}
