// The CommonJS entry point, which index.mjs re-exports. index.d.ts documents it.
"use strict";

const { fileURLToPath } = require("node:url");
const { isAnyArrayBuffer } = require("node:util").types;
const addon = require("./lib/gallerybg.node");
const { commandOptions, optionError, packed } = require("./options.js");
const { inTurn, onAbort } = require("./turns.js");

const MEASURING = ["include", "tone", "method", "exact", "useThumbnails", "region", "ignore", "backdrop", "palette"];
const THUMBNAILS = ["thumbnails", "thumbnailFormat", "thumbnailFolder", "thumbnailBackdrop", "focus", "keepCredits"];
const OTHERS = ["quality", "gamut", "maxPixels", "formats", "cache", "metadata"];
const BACKGROUND = ["pageWidth", "spacing", "stops", "space", "tone", "direction", "loop"];

// Running calls are canceled at exit, since the process cannot end while a thread of the pool is at work.
const runningTokens = new Set();
process.once("exit", () => {
  for (const token of runningTokens) addon.cancel(token);
});

class ImageError extends Error {
  name = "ImageError";

  constructor(code, message, path = "-") {
    super(path === "-" ? message : `${path}: ${message}`);
    this.code = code;
    this.path = path;
  }
}

function imageOf(source) {
  if (ArrayBuffer.isView(source)) return { bytes: Buffer.from(source.buffer, source.byteOffset, source.byteLength) };
  if (isAnyArrayBuffer(source)) return { bytes: Buffer.from(source) };
  const path = source instanceof URL ? fileURLToPath(source) : source;
  if (typeof path !== "string") throw new TypeError("an image is a path, a file URL or bytes, such as a Buffer");
  if (path.includes("\0")) throw new ImageError("unreadable", "its path holds a zero byte", path);
  return { bytes: Buffer.from(path), isPath: true };
}

async function analyze(source, { signal, ...options } = {}) {
  const words = commandOptions(options, [...MEASURING, ...THUMBNAILS, ...OTHERS]);
  const { bytes, isPath = false } = imageOf(source);
  signal?.throwIfAborted();
  const result = await inTurn(async () => {
    const token = addon.newToken();
    runningTokens.add(token);
    const forget = onAbort(signal, () => addon.cancel(token));
    try {
      return await addon.analyze(words, bytes, isPath, token);
    } finally {
      forget();
      runningTokens.delete(token);
    }
  }, signal);
  signal?.throwIfAborted();
  if (typeof result === "string") throw optionError(result);

  const [json, ...files] = result;
  const record = JSON.parse(json);
  if (record.error) throw new ImageError(record.error.code, record.error.message, record.path);
  // An empty list of sizes still gives a list.
  if (options.thumbnails) record.thumbnails ??= [];
  for (const [index, data] of files.entries()) {
    if (!record.thumbnails[index].path) record.thumbnails[index].data = data;
  }
  return record;
}

class Background {
  #handle;

  constructor(colors, options = {}) {
    // The addon takes an empty text for a page with no color, so an empty color must not look like one.
    const pages = packed(Array.from(colors, (color) => (color === "" ? " " : `${color ?? ""}`)));
    const words = commandOptions(options, BACKGROUND);
    try {
      this.#handle = addon.newBackground(pages, words);
    } catch (error) {
      throw optionError(error.message);
    }
  }

  colorAt(offset) {
    return addon.lookUp(this.#handle, Number(offset)).hex;
  }

  textAt(offset) {
    return addon.lookUp(this.#handle, Number(offset)).text;
  }

  positionAt(offset) {
    const { page, next, fraction, current } = addon.lookUp(this.#handle, Number(offset));
    return { page, next, fraction, current };
  }
}

function setMemoryBudget(bytes) {
  addon.setMemoryBudget(Math.min(Number(bytes), Number.MAX_SAFE_INTEGER));
}

const { version } = addon;

module.exports = { analyze, Background, ImageError, setMemoryBudget, version };
