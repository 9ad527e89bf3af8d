// Jest's jsdom hides these globals, so the build for Node imports them.

export { TextDecoder, TextEncoder } from "node:util";
