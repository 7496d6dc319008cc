// Turns options in camel case into those of the command, and its messages back.
"use strict";

const { fileURLToPath } = require("node:url");

const FLAGS = ["exact", "useThumbnails", "metadata", "keepCredits", "loop"];
const REPEATED = ["include", "ignore", "formats"];

/** Texts as the addon takes them: each with a zero after it. */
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

/** Throws for an option that is not among the `known`. */
function commandOptions(options, known) {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new TypeError(`unknown option '${unknown}'; the options are ${known.join(", ")}`);
  return packed(Object.entries(options).flatMap(([name, value]) => wordsOf(name, value)));
}

/** The error for a message of the library's, with the options named as they are here. */
function optionError(message) {
  const camelCase = (_, name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  return new TypeError(message.replaceAll("--width", "pageWidth").replace(/(?<![\w'])--([a-z-]+)/g, camelCase));
}

module.exports = { commandOptions, optionError, packed };
