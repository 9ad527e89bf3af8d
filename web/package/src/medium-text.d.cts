// The medium module in base64, which the build writes once for every entry point that needs it.

declare const base64: string;
export = base64;
