/** A Buffer if Node's types are installed, and otherwise a Uint8Array. */
type Bytes = typeof globalThis extends { Buffer: { alloc(size: number): infer Type } } ? Type : Uint8Array;
type OneOrMore<Name> = Name | Iterable<Name>;

export type Extra = "thumbhash" | "blurhash" | "placeholder" | "ambient" | "accent";
export type Format =
  | ("jpeg" | "png" | "webp" | "heic" | "avif" | "gif" | "tiff" | "bmp" | "jxl")
  | ("raw" | "jp2" | "psd" | "ico" | "svg");
export type ThumbnailFormat = "jpeg" | "png" | "webp" | "avif";
export type ErrorCode =
  | ("not-found" | "unreadable" | "not-an-image" | "unsupported" | "missing-library")
  | ("truncated" | "corrupt" | "too-large" | "out-of-resources" | "unwritable");
export type Tone = "dark" | "light";

/** These mirror the options of `gallerybg analyze`. */
export interface Options {
  include?: OneOrMore<Extra | "all">;
  tone?: Tone;
  method?: "mean" | "rms" | "linear" | "dominant";
  exact?: boolean;
  useThumbnails?: boolean;
  /** A name, or x, y, width and height as fractions. */
  region?: "top" | "bottom" | "left" | "right" | "edges" | readonly number[];
  ignore?: OneOrMore<string>;
  backdrop?: string;
  palette?: number;
  maxPixels?: number;
  formats?: OneOrMore<Format | "default" | "all">;
  cache?: string | URL;
  metadata?: boolean;
  /** Each is a longer side (1600), a width ("800w"), a height ("600h"), or a crop ("256x256"). */
  thumbnails?: OneOrMore<number | string>;
  /** Each size comes in each of these, in order. A quality may follow, as in "jpeg:85". */
  thumbnailFormat?: OneOrMore<ThumbnailFormat | `${ThumbnailFormat}:${number}`>;
  /** Writes the thumbnails there, unless they are there already, and gives `path` in place of `data`. */
  thumbnailFolder?: string | URL;
  thumbnailBackdrop?: string;
  /** The point that a crop keeps nearest to its middle: x and y, as fractions. */
  focus?: readonly number[];
  keepCredits?: boolean;
  quality?: number;
  gamut?: "srgb" | "p3";
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Thumbnail {
  width: number;
  height: number;
  format: ThumbnailFormat;
  /** The encoded file. */
  data: Bytes;
  path?: undefined;
}

/** A thumbnail that is stored in the `thumbnailFolder`. */
export interface StoredThumbnail extends Omit<Thumbnail, "data" | "path"> {
  path: string;
  data?: undefined;
}

/** The command's JSON record. An `empty` image has no colors, and most other fields come on request. */
export interface ImageRecord<Kind = Thumbnail> {
  /** The path as it was given, or "-" for bytes. */
  path: string;
  status: "ok" | "empty" | "partial";
  format: Format;
  width: number;
  height: number;
  coverage: number;
  warnings: string[];
  warningCodes?: string[];
  hex?: string;
  rgb?: [number, number, number];
  text?: string;
  palette?: { hex: string; share: number }[];
  fromThumbnail?: true;
  thumbhash?: string;
  blurhash?: string;
  placeholder?: string;
  ambient?: string[];
  accent?: string;
  tone?: Tone;
  toned?: string;
  tonedAccent?: string;
  tonedAmbient?: string[];
  taken?: string;
  title?: string;
  description?: string;
  alt?: string;
  creator?: string;
  copyright?: string;
  animated?: true;
  thumbnails?: Kind[];
}

/** A path, a file URL, or an encoded image, which must not change until the call is over. */
export type Source = string | URL | ArrayBufferView | ArrayBufferLike;

type WithThumbnails = Options & Required<Pick<Options, "thumbnails">>;
type RecordWith<Kind> = ImageRecord<Kind> & { thumbnails: Kind[] };
type InMemory = { thumbnailFolder?: undefined };

/** Rejects with an `ImageError` if the image cannot be read. A file that is only cut short is `partial`. */
export function analyze(source: Source, options: WithThumbnails & InMemory): Promise<RecordWith<Thumbnail>>;
export function analyze(
  source: Source,
  options: WithThumbnails & { thumbnailFolder: string | URL },
): Promise<RecordWith<StoredThumbnail>>;
export function analyze(source: Source, options: WithThumbnails): Promise<RecordWith<Thumbnail | StoredThumbnail>>;
export function analyze(source: Source, options?: Options & InMemory): Promise<ImageRecord>;
export function analyze(source: Source, options?: Options): Promise<ImageRecord<Thumbnail | StoredThumbnail>>;

export class ImageError extends Error {
  constructor(code: ErrorCode, message: string, path?: string);
  /** The error code, as in a manifest, such as "truncated". A code never changes its meaning. */
  code: ErrorCode;
  path: string;
}

/** These mirror the options of `gallerybg at`. Give either `pageWidth` or `stops`. */
export interface BackgroundOptions {
  pageWidth?: number;
  spacing?: number;
  stops?: Iterable<number>;
  space?: "srgb" | "linear" | "oklab" | "oklch";
  tone?: Tone;
  direction?: "forward" | "negative" | "mirrored";
  loop?: boolean;
}

/** Turns a scroll offset into a color. A page with no color blends its neighbors. */
export class Background {
  constructor(colors: Iterable<string | null | undefined>, options: BackgroundOptions);
  /** The hex color at an offset. Offsets past either end give the first or last page's. */
  colorAt(offset: number): string;
  /** Black or white, whichever is easier to read on the color. */
  textAt(offset: number): string;
  /** The offset lies `fraction` of the way from `page` to `next`, and `current` is the nearer one. */
  positionAt(offset: number): { page: number; next: number; fraction: number; current: number };
}

/** Limits the bytes that all calls together may take for whole images. A larger one is "out-of-resources". */
export function setMemoryBudget(bytes: number): void;

export const version: string;
