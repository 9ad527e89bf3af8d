// The choices that settle a doubt, where the command would name an option.

import type { Offer, Options } from "../protocol";
import { ruleName, sides } from "../words";

const TOKENS: Record<string, string> = {
  digits: "0 is a blank",
  "from-zero": "0 is the digit 1",
  hrm: "Read them as tokens",
};

/** The options that are on or off. Each gives up on a doubt, so none is the first choice. */
export const SWITCHES = ["encodedOnly", "isSeparate"];

export function labelOf([option, value]: Offer): string {
  switch (option) {
    case "variant":
      return value === "latin" ? "Check it without boxes" : `Add the ${ruleName(value)} rule`;
    case "box":
      return `Use ${sides(value)} boxes`;
    case "tokens":
      return TOKENS[value] ?? value;
    case "inputFormat":
      return "Read a puzzle on each line";
    case "puzzleColumn":
      return `The puzzles are in “${value}”`;
    case "answerColumn":
      return value === "none" ? "Check the puzzles alone" : `The answers are in “${value}”`;
    case "isSeparate":
      return "Check the files separately";
    default:
      return "Check by the rules that were read";
  }
}

/** The options that change when an offer is taken. */
export function taken([option, value]: Offer, { variant = [] }: Options): Options {
  if (option === "variant") return { variant: [...variant, value] };
  if (option === "box") return { box: value, size: undefined };
  return { [option]: SWITCHES.includes(option) ? true : value };
}
