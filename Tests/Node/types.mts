// Must pass TypeScript's strict check against the installed package.
import { analyze, Background, ImageError } from "gallerybg";

const record = await analyze("a.jpg", { include: ["thumbhash"], thumbnails: [320], signal: AbortSignal.abort() });
export const bytes: number = record.width + record.thumbnails[0].data.length;
export const color: string = new Background([record.hex], { pageWidth: 390 }).colorAt(540);
export const codeOf = (error: unknown): string => (error instanceof ImageError ? error.code : "");

// @ts-expect-error: there is no such field.
await analyze("a.jpg", { include: "thumbnail" });

const widths = { thumbnails: [1600, 800].map((width) => `${width}w`), keepCredits: true };
export const size: number = (await analyze("a.jpg", widths)).thumbnails[0].data.length;
const stored = await analyze("a.jpg", { ...widths, thumbnailFormat: ["webp", "jpeg:85"], thumbnailFolder: "small" });
export const path: string = stored.thumbnails[0].path;
// @ts-expect-error: a folder gives no data.
export const none: number = stored.thumbnails[0].data.length;
// @ts-expect-error: there is no such code.
export const isTypo = (error: ImageError): boolean => error.code === "not_found";
