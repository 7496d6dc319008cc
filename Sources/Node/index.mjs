// Both kinds of module share one copy of the classes and of the queue.
import gallerybg from "./index.js";

export const { analyze, Background, ImageError, setMemoryBudget, version } = gallerybg;
export default gallerybg;
