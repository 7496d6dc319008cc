// Re-exports index.js, so that ES modules and CommonJS share one copy of the classes and of the queue.
import gallerybg from "./index.js";

export const { analyze, Background, ImageError, setMemoryBudget, version } = gallerybg;
export default gallerybg;
