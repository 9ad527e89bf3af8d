// From keys to digits, where a digit may take two keys: 1, then 2, is 12.

const BLANKS = [".", "0", "-", "_"];
const SEPARATORS = [" ", ","];
const FIGURES = 9;

/** A digit for the selected cell, with 0 to clear it; a step to the next cell; or a stray key. */
export type Step = number | "next" | "stray";

export class Typing {
  /** A digit that the next key may still extend. */
  private started = "";
  private followsCell = false;
  /** Someone who types A for 10 means 1 and 2 as two digits. */
  private usesLetters = false;

  /** The next key starts a digit. */
  interrupt(): void {
    [this.started, this.followsCell] = ["", false];
  }

  press(key: string, symbols: string[]): Step[] {
    const { started, followsCell } = this;
    this.interrupt();
    const extended = started ? symbols.indexOf(started + key) + 1 : 0;
    const steps: Step[] = started && !extended ? ["next"] : [];
    // Where a number may have two figures, a space only ends it.
    if (symbols.length > FIGURES && SEPARATORS.includes(key))
      return followsCell ? steps : ["stray"];
    const digit = extended || this.digitOf(key, symbols);
    if (digit === 0 && ![...BLANKS, " "].includes(key)) return [...steps, "stray"];
    this.followsCell = true;
    const mayGrow = !extended && symbols.some((name) => name !== key && name.startsWith(key));
    if (!mayGrow || this.usesLetters) return [...steps, digit, "next"];
    this.started = key;
    return [...steps, digit];
  }

  /** On a board of numbers, A is 10. */
  private digitOf(key: string, symbols: string[]): number {
    const named = symbols.findIndex((name) => name.toLowerCase() === key.toLowerCase()) + 1;
    if (named > 0 || !/^[a-z]$/i.test(key)) return named;
    const lettered = symbols.indexOf(String(parseInt(key, 36))) + 1;
    this.usesLetters ||= lettered > 0;
    return lettered;
  }
}
