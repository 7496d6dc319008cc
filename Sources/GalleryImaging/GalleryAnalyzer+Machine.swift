import GalleryCodecs
import GalleryColor
import GallerySystem

extension GalleryAnalyzer {
    /// A format that gallerybg can read if its library is installed.
    public struct FormatSupport: Hashable, Sendable {
        /// The name in a record's `format`, such as `jpeg`.
        public let id: String
        /// The name that people know, such as "JPEG XL".
        public let title: String
        /// The file extensions, in lower case.
        public let extensions: [String]
        /// Whether it is read without being named in ``GalleryAnalyzer/acceptedFormats``.
        public let isDefault: Bool
        /// The library that reads the format, or nil if the reader is built in.
        public let library: String?
        /// Why this machine cannot read it, with the package to install.
        public let problem: ImageError?

        /// Whether this machine can read it.
        public var isAvailable: Bool { problem == nil }
    }

    /// Every format that is read, and whether this machine has its library. Asking loads those libraries.
    public static var formats: [FormatSupport] {
        ImageFormat.all.map { format in
            // Any one of three libraries can decode an ordinary HEIC.
            let choices: [OptionalLibrary] =
                format.id == "heic" ? [.avcodec, .de265, .heif] : format.library.map { [$0] } ?? []
            let library = choices.first(where: \.isAvailable) ?? choices.last
            return FormatSupport(
                id: format.id, title: format.title, extensions: format.extensions,
                isDefault: format.isDefault, library: library?.name,
                problem: library?.problem)
        }
    }

    /// How many images the process's async calls and batches read at once. The others wait in order, and hold
    /// no thread. It starts as ``processorCount``, or less under a tight memory limit.
    public static var concurrencyLimit: Int {
        get { Scheduler.shared.limit }
        set { Scheduler.shared.limit = max(newValue, 1) }
    }

    /// The bytes that all calls share for decoders that hold a whole image. An image waits for its share.
    ///
    /// The default is at most 512 MiB, and a larger image runs alone. If you set it, a larger one is refused.
    public static var memoryBudget: Int {
        get { MemoryBudget.shared.bytes }
        set { MemoryBudget.shared.limit(toBytes: max(newValue, 0)) }
    }
}
