// The medium module as a script. A development server moves scripts, and leaves other files behind.

import medium from "./medium-text.cjs";
import { bytesOf } from "./base64.js";

export function fetchMedium(): Promise<BufferSource> {
  return Promise.resolve(bytesOf(medium));
}
