// The package's functions. Each file stays a file of its own, so that a bundler can drop it whole.

export { check, examine, loadAllFormats } from "./library.js";
export { isSolved, isValid } from "./quick.js";
export type { Diagnosis, ExamOptions, Mistake } from "./examine.js";
export type * from "./types.js";
