import GalleryColor
import GallerySystem

/// Where a run's images come from.
struct AnalyzeInputs {
    let operands: [ImagePath]
    let isRecursive: Bool
    let formats: Set<String>?
    let list: ImagePath?
    let isZeroTerminated: Bool
    let standardInput: OpenFile

    /// Whether some inputs come from another program during the run, which may wait for each answer.
    var isLive: Bool {
        operands.contains("-") || list.map { $0 == "-" || FileSystem.kind(of: $0) != .regular } ?? false
    }

    func openOperands() -> OperandInputs {
        OperandInputs(operands, isRecursive: isRecursive, formats: formats, standardInput: standardInput)
    }

    func openList() throws -> PathList? {
        try list.map {
            try PathList(path: $0, isZeroTerminated: isZeroTerminated, standardInput: standardInput)
        }
    }

    /// Counts the inputs by going through them a second time. Nil if some can be read only once.
    @Sendable func count() -> Int? {
        guard !isLive else { return nil }
        return openOperands().count { _ in true } + ((try? openList())?.count { _ in true } ?? 0)
    }
}
