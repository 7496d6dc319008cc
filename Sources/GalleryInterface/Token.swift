import GallerySystem

/// `gallerybg_token_new`
@_cdecl("gallerybg_token_new")
public func newToken(result: HandleResult?) -> UInt32 { call(making: result) { Cancellation() } }

/// `gallerybg_token_cancel`
@_cdecl("gallerybg_token_cancel")
public func cancelToken(_ handle: UnsafeRawPointer?) -> UInt32 {
    // Cancel before `call`, which would wait for a fork that may itself be waiting for this work to stop.
    (try? object(Cancellation.self, at: handle, "the token"))?.request()
    return call { _ = try required(handle, "the token") }
}

/// `gallerybg_token_free`
@_cdecl("gallerybg_token_free")
public func freeToken(_ handle: UnsafeRawPointer?) { release(handle) }
