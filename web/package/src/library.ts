// The functions that need the whole library. The build makes a copy of this for each host.

export { check, loadAllFormats } from "./check.js";
export { examine } from "./examine.js";
