// Turns camel-case options into the command's options, and their names in error messages back again.
"use strict";

const { fileURLToPath } = require("node:url");

const FLAGS = ["exact", "useThumbnails", "metadata", "keepCredits", "loop"];
const REPEATED = ["include", "ignore", "formats"];

/** Packs strings for the addon: one Buffer, with a zero byte after each. */
function packed(texts) {
  if (texts.some((text) => text.includes("\0"))) throw new TypeError("an option or a color holds a zero byte");
  return Buffer.from(texts.map((text) => `${text}\0`).join(""));
}

function wordsOf(name, value) {
  const option = name === "pageWidth" ? "--width" : `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
  if (value === undefined || value === null) return [];
  if (FLAGS.includes(name)) return value ? [option] : [];
  if (value instanceof URL) return [`${option}=${fileURLToPath(value)}`];
  if (typeof value !== "object" || !value[Symbol.iterator]) return [`${option}=${value}`];
  const items = [...value];
  if (!REPEATED.includes(name)) return items.length === 0 && name === "thumbnails" ? [] : [`${option}=${items}`];
  // A color such as [255, 255, 255] would otherwise be read as three times #255.
  if (items.some((item) => typeof item !== "string")) throw new TypeError(`${name} takes strings`);
  return items.map((item) => `${option}=${item}`);
}

/** The options, packed for the addon. Throws for one that is not among the `known`. */
function commandOptions(options, known) {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new TypeError(`unknown option '${unknown}'; the options are ${known.join(", ")}`);
  return packed(Object.entries(options).flatMap(([name, value]) => wordsOf(name, value)));
}

/** A TypeError for a message from the library, with the options' names in camel case. */
function optionError(message) {
  const camelCase = (_, name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  return new TypeError(message.replaceAll("--width", "pageWidth").replace(/(?<![\w'])--([a-z-]+)/g, camelCase));
}

module.exports = { commandOptions, optionError, packed };
