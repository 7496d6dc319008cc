// Must pass TypeScript's strict check against the installed package.
import { analyze, Background, ImageError } from "gallerybg";

const record = await analyze("a.jpg", { include: ["thumbhash"], thumbnails: [320], signal: AbortSignal.abort() });
export const bytes: number = record.width + record.thumbnails[0].data.length;
export const color: string = new Background([record.hex], { pageWidth: 390 }).colorAt(540);
export const codeOf = (error: unknown): string => (error instanceof ImageError ? error.code : "");

// @ts-expect-error: there is no such field.
await analyze("a.jpg", { include: "thumbnail" });
