// The parts of Foundation that gallerybg uses, declared as in Apple's documentation.
// Availability is left out where it is as old as iOS 13 and macOS 10.15.
// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@_exported import Darwin
@_exported import Observation

// Objective-C bridging cannot be imitated. These aliases let `data as CFData` and `url as NSURL` compile.
// Since NSURL is then a struct, NSCache lacks its real constraint `KeyType: AnyObject`.
public typealias CFData = Data
public typealias NSURL = URL

open class NSObject {
    public init() {}
}

open class NSCache<KeyType, ObjectType: AnyObject>: NSObject {
    open func object(forKey key: KeyType) -> ObjectType? { fatalError() }
    open func setObject(_ obj: ObjectType, forKey key: KeyType) {}
}

open class Bundle: NSObject, @unchecked Sendable {
    open class var main: Bundle { fatalError() }
    open func path(forResource name: String?, ofType ext: String?) -> String? { fatalError() }
}

public protocol LocalizedError: Error {
    var errorDescription: String? { get }
}

extension LocalizedError {
    public var errorDescription: String? { fatalError() }
}

public struct IndexPath: Hashable, Sendable {}

// MARK: Data and text

public struct Data: RandomAccessCollection, Hashable, Sendable {
    public init<S: Sequence>(_ elements: S) where S.Element == UInt8 {}
    public var startIndex: Int { fatalError() }
    public var endIndex: Int { fatalError() }
    public subscript(index: Int) -> UInt8 { fatalError() }
}

extension String {
    public struct Encoding: Hashable, Sendable {
        public static var utf8: Encoding { fatalError() }
    }

    public init?(data: Data, encoding: Encoding) { fatalError() }
    public init(contentsOfFile path: String, usedEncoding: inout Encoding) throws { fatalError() }
}

open class JSONDecoder {
    @preconcurrency open var userInfo: [CodingUserInfoKey: any Sendable] = [:]
    public init() {}
    open func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T { fatalError() }
}

@available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
extension JSONDecoder: @unchecked Sendable {}

// MARK: URLs

public struct URL: Hashable, Sendable {
    public var absoluteString: String { fatalError() }
    public var isFileURL: Bool { fatalError() }

    // Version 100000 is Apple's marker for a future deprecation, and gives no warning.
    @available(iOS, deprecated: 100000) @available(macOS, deprecated: 100000)
    @available(tvOS, deprecated: 100000) @available(watchOS, deprecated: 100000)
    public var host: String? { fatalError() }

    @available(iOS, deprecated: 100000) @available(macOS, deprecated: 100000)
    @available(tvOS, deprecated: 100000) @available(watchOS, deprecated: 100000)
    public var path: String { fatalError() }
}

@available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
extension URL {
    public func host(percentEncoded: Bool = true) -> String? { fatalError() }
    public func path(percentEncoded: Bool = true) -> String { fatalError() }
}

public struct URLError: Error {
    public struct Code: Hashable, Sendable {
        public static var cannotDecodeContentData: Code { fatalError() }
    }

    public init(_ code: Code, userInfo: [String: Any] = [:]) {}
}

open class URLResponse: NSObject, @unchecked Sendable {}
public protocol URLSessionTaskDelegate: AnyObject, Sendable {}

open class URLSession: NSObject, @unchecked Sendable {
    open class var shared: URLSession { fatalError() }
    public func data(from url: URL) async throws -> (Data, URLResponse) { fatalError() }

    @available(macOS 12, iOS 15, tvOS 15, watchOS 8, *)
    public func data(from url: URL, delegate: (any URLSessionTaskDelegate)? = nil) async throws -> (
        Data, URLResponse
    ) { fatalError() }
}
