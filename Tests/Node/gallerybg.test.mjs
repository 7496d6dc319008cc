// Tests the installed package. `tools/check node` prepares images/, data/ and the command's results.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { analyze, Background, ImageError } from "gallerybg";

const SNOW = "images/5-snow.png";

/** A 24-bit BMP of one gray. */
function flatBMP(side, level) {
  const file = Buffer.alloc(54 + 3 * side * side, level).fill(0, 0, 54);
  file.write("BM");
  for (const [offset, value] of Object.entries({ 10: 54, 14: 40, 18: side, 22: side, 26: 1 | (24 << 16) })) {
    file.writeInt32LE(value, Number(offset));
  }
  return file;
}

const tiny = flatBMP(4, 16);
const large = flatBMP(4000, 32);
const slowly = { thumbnails: 4000, thumbnailFormat: "webp" };

test("gives the command's records", async () => {
  const expected = readFileSync("expected.jsonl", "utf8").trim().split("\n").map(JSON.parse);
  assert(expected.length > 10);
  for (const record of expected) {
    const call = analyze(record.path, { include: "all", palette: 4 });
    if (record.error) await assert.rejects(call, { name: "ImageError", code: record.error.code, path: record.path });
    else assert.deepEqual(await call, record);
  }
});

test("takes paths, URLs and bytes, from both kinds of module", async () => {
  const bytes = readFileSync(SNOW);
  const inside = Buffer.concat([Buffer.alloc(5), bytes]).subarray(5);
  for (const source of [SNOW, pathToFileURL(SNOW), bytes, inside, new Uint8Array(bytes).buffer]) {
    assert.equal((await analyze(source)).hex, "#d8e4f1");
  }
  assert.equal(createRequire(import.meta.url)("gallerybg").ImageError, ImageError);
});

test("writes thumbnails in every format", async () => {
  for (const format of ["jpeg", "png", "webp", "avif"]) {
    const { thumbnails } = await analyze(flatBMP(64, 100), { thumbnails: [16, 99], thumbnailFormat: format });
    assert.deepEqual(thumbnails.map((copy) => copy.width), [16, 64]);
    assert(Buffer.isBuffer(thumbnails[0].data));
    const copy = await analyze(thumbnails[0].data);
    assert(copy.format === format && Math.abs(copy.rgb[1] - 100) < 2);
  }
});

test("writes the command's PNG, into a folder too", async () => {
  const { thumbnails } = JSON.parse(readFileSync("thumbnails.jsonl", "utf8"));
  const expected = thumbnails.map(({ path }) => readFileSync(path));
  const options = { thumbnails: ["300w", "64x64"], thumbnailFormat: ["png", "jpeg:85"], focus: [0, 1] };
  const made = await analyze(SNOW, options);
  assert.deepEqual(made.thumbnails.map(({ data }) => data), expected);
  const stored = await analyze(SNOW, { ...options, thumbnailFolder: "stored" });
  assert.deepEqual(stored.thumbnails.map(({ path }) => readFileSync(path)), expected);
  assert(stored.thumbnails.every((thumbnail) => !("data" in thumbnail)));
  assert.deepEqual((await analyze(SNOW, { thumbnails: [] })).thumbnails, []);
});

test("names what is wrong", async () => {
  await assert.rejects(analyze("missing.jpg"), { code: "not-found", message: /^missing\.jpg: / });
  await assert.rejects(analyze(`${SNOW}\0.txt`), { code: "unreadable" });
  await assert.rejects(analyze(Buffer.alloc(0)), { code: "not-an-image" });
  await assert.rejects(analyze(tiny, { maxPixels: 0 }), { name: "TypeError", message: /^maxPixels takes/ });
  await assert.rejects(analyze(tiny, { colour: 1 }), /unknown option 'colour'/);
  await assert.rejects(analyze(tiny, { ignore: [255, 255, 255] }), /ignore takes strings/);
  await assert.rejects(analyze(7), TypeError);
});

test("a small image passes a large one, and a signal stops running and waiting calls", async () => {
  const controller = new AbortController();
  const call = () => analyze(large, { ...slowly, signal: controller.signal });
  const calls = [call()];
  assert.equal((await Promise.race([calls[0], analyze(tiny)])).width, 4);
  calls.push(...Array.from({ length: 50 }, call));
  controller.abort(new Error("enough"));
  for (const outcome of await Promise.allSettled(calls)) assert.equal(outcome.reason.message, "enough");
  await assert.rejects(call(), /enough/);
  assert.equal((await analyze(tiny)).hex, "#101010");
});

test("spawning a program does not wait for a call", async () => {
  const controller = new AbortController();
  const call = analyze(large, { ...slowly, thumbnails: [4000, 3999, 3998, 3997], signal: controller.signal });
  await analyze(tiny);
  await once(spawn(process.execPath, ["--version"]), "exit");
  // Had the fork waited, the call would be over, and it would be too late to abort it.
  controller.abort(new Error("enough"));
  await assert.rejects(call, /enough/);
});

test("works in workers, and outlives their end", async () => {
  const code = `
    const { analyze } = require("gallerybg");
    const work = () => analyze("${SNOW}", { thumbnails: 200, signal: new AbortController().signal });
    work().then((record) => require("node:worker_threads").parentPort.postMessage(record.hex));
    for (let i = 0; i < 100; i++) work();`;
  const run = async () => {
    const worker = new Worker(code, { eval: true });
    assert.deepEqual(await once(worker, "message"), ["#d8e4f1"]);
    await worker.terminate();
  };
  for (let round = 0; round < 3; round++) await Promise.all([run(), run(), run()]);
  assert.equal((await analyze(SNOW)).hex, "#d8e4f1");
});

test("neither memory nor threads grow over 100,000 calls", async (context) => {
  const after = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const options = { thumbnails: round % 10 ? [] : 2, signal: new AbortController().signal };
      await Promise.all(Array.from({ length: 500 }, () => analyze(tiny, options)));
      globalThis.gc();
    }
    return { bytes: process.memoryUsage.rss(), threads: readdirSync("/proc/self/task").length };
  };
  const [warm, end] = [await after(40), await after(200)];
  context.diagnostic(`grew by ${end.bytes - warm.bytes} bytes`);
  assert(end.bytes - warm.bytes < 5e6);
  assert.equal(end.threads, warm.threads);
});

test("turns offsets into colors", () => {
  const background = new Background(["#000", "#f00", "#00f"], { pageWidth: 390 });
  const colors = [-50, 540, 1e9, Number.NaN].map((offset) => background.colorAt(offset));
  assert.deepEqual(colors, ["#000000", "#9d0062", "#0000ff", "#000000"]);
  assert.deepEqual(background.positionAt(585), { page: 1, next: 2, fraction: 0.5, current: 2 });
  assert.equal(background.textAt(0), "#ffffff");
  assert.equal(new Background(["#000", null, "#888"], { stops: [0, 10, 40] }).colorAt(25), "#666666");
  assert.throws(() => new Background(["#000"], {}), /pageWidth is required/);
  assert.throws(() => new Background(["#000", ""], { pageWidth: 1 }), /not a hex color/);
});
