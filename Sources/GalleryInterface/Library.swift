import GalleryOptions
import GallerySystem

private let version = CText(Release.version)

/// `gallerybg_version`
@_cdecl("gallerybg_version")
public func libraryVersion() -> UnsafePointer<CChar>? {
    var pointer: UnsafePointer<CChar>?
    _ = call { pointer = version.pointer }
    return pointer
}

/// `gallerybg_set_memory_budget`
@_cdecl("gallerybg_set_memory_budget")
public func setMemoryBudget(bytes: UInt) -> UInt32 {
    call {
        guard bytes > 0 else { throw UsageError("the memory budget must be more than 0 bytes") }
        MemoryBudget.shared.limit(toBytes: Int(clamping: bytes))
    }
}
