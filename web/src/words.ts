// Numbers, lists and the library's messages in plain words.

export function grouped(number: number): string {
  return number.toLocaleString("en");
}

export function count(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** `2x3` as it is printed. */
export function sides(shape: string): string {
  return shape.replace("x", "×");
}

/** A cell's name keeps its small `r`. */
export function capital(words: string): string {
  return words.replace(/^(?!r\d)\p{Ll}(?=[\p{L} ])/u, (letter) => letter.toUpperCase());
}

/** One of the library's messages as a sentence. */
export function sentence(message: string): string {
  return `${capital(message.replace(/`([^`]*)`/g, "“$1”"))}.`;
}

/** A book has printed solutions, where the library speaks of answers. */
export function forPublisher(message: string): string {
  return message.replace(/\ban answer\b/g, "a solution").replace(/\banswer(?=s?\b)/g, "solution");
}

/** The rules whose names in a puzzle file are not what solvers call them. */
const RULE_NAMES: Record<string, string> = {
  difference: "white dot",
  ratio: "black dot",
  xv: "XV",
  "x-sum": "X-sum",
  whisper: "whisper line",
  renban: "renban line",
  nabner: "nabner line",
  lockout: "lockout line",
  odd: "odd cell",
  even: "even cell",
  disjoint: "disjoint groups",
  "greater-than": "greater-than sign",
  "negative-xv": "all X and V given",
  "negative-ratio": "all black dots given",
  "negative-difference": "all white dots given",
};

export function ruleName(name: string): string {
  return RULE_NAMES[name] ?? (/^(anti|non)-/.test(name) ? name : name.replaceAll("-", " "));
}

export function cellName(cell: number, columns: number): string {
  return `Row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
}
