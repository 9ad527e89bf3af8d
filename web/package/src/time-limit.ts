// Stopping a function that never returns, which only Node can do.

import { type Context, Script, createContext } from "node:vm";

let context: Context | undefined;
let call: Script | undefined;

/** Runs some work, and stops it if it takes too long. */
export function endsInTime(work: () => void, seconds: number): boolean {
  context ??= createContext({});
  context.work = work;
  try {
    (call ??= new Script("work()")).runInContext(context, { timeout: Math.ceil(seconds * 1000) });
    return true;
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return false;
  }
}
