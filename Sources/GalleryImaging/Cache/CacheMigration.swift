import GalleryColor
import GalleryRecords

/// Brings older caches to the current format.
enum CacheMigration {
    /// Version 1 had a column for each field. The upgrade is one transaction, so a run that is killed, or that
    /// fills the disk, leaves the old cache whole.
    static func upgradeFromVersion1(_ database: Database) throws {
        try database.run("BEGIN IMMEDIATE")
        // Another run may have done it while this one waited for the lock.
        if try CacheFile.number("PRAGMA user_version", in: database) == 1 {
            try database.run("ALTER TABLE results RENAME TO version1")
            try database.run(CacheFile.schema)
            try database.forEachRow("SELECT * FROM version1") { row in
                let key: [Database.Value] = [
                    .text(row.bytes(0)), .text(row.bytes(1)), .integer(row.integer(2)),
                    .integer(row.integer(3)),
                ]
                try database.run(
                    "INSERT INTO results VALUES (?, ?, ?, ?, '', ?)", key + [.text(fields(in: row).json)])
            }
            try database.run("DROP TABLE version1")
            try database.run("PRAGMA user_version = 2")
        }
        try database.run("COMMIT")
    }

    /// After the key come status, format, width, height, red, green, blue, coverage, palette and warnings.
    private static func fields(in row: Database.Row) -> FieldValue {
        let status = row.text(4)
        let levels = SIMD3(row.real(8), row.real(9), row.real(10))
        let words = row.text(12).split(separator: " ")
        let palette = stride(from: 1, to: words.count, by: 2).map { index in
            FieldValue(object: [
                "hex": .text(String(words[index - 1])), "share": .number(Double(words[index]) ?? 0),
            ])
        }
        return FieldValue(object: [
            "status": .text(status), "format": .text(row.text(5)), "width": FieldValue(row.integer(6)),
            "height": FieldValue(row.integer(7)), "rgb": status == "empty" ? nil : FieldValue(levels: levels),
            "coverage": .number(row.real(11)), "palette": .list(palette),
            "warnings": .list(row.text(13).split(separator: "\n").map { .text(String($0)) }),
        ])
    }
}
