// Writing the grids that were edited on the board back into the text that they came from.

import { hasExtras } from "../document";
import type { Sample, Sheet } from "../protocol";
import type { Shown } from "../shown";

/** Each edited record with its new sheet, the last in the text first. */
function editsOf({ doc, collection }: Shown): [Sample, Sheet][] {
  const edits = [...(doc.edits ?? [])].flatMap(([key, sheet]): [Sample, Sheet][] => {
    const sample = collection?.find(key);
    return sample ? [[sample, sheet]] : [];
  });
  return edits.sort(([a], [b]) => (b.line ?? 0) - (a.line ?? 0));
}

/** The text with each edited grid in place of the old one. The rest stays as it was. */
export function mendedText(text: string, shown: Shown): string {
  return editsOf(shown).reduce(
    (text, [sample, sheet]) => replaced(text, sample, sheet) ?? text,
    text,
  );
}

/** The one file with every edit made in it, unless it is not text or has no place for one. */
export async function mendedFile(shown: Shown): Promise<File | undefined> {
  const [file, ...others] = shown.collection?.files ?? [];
  const edits = editsOf(shown);
  let text = file && others.length === 0 ? await textOf(file) : undefined;
  for (const [sample, sheet] of edits) text &&= replaced(text, sample, sheet);
  return file && text !== undefined ? new File([text], file.name) : undefined;
}

export function canBeMended(shown: Shown): boolean {
  const [edits, [file, ...others] = []] = [editsOf(shown), shown.collection?.files];
  const hasPlace = ([sample, sheet]: [Sample, Sheet]): boolean =>
    sample.line !== null && sample.file === file?.name && !hasExtras(sheet);
  return edits.length > 0 && others.length === 0 && edits.every(hasPlace);
}

/** A file's text, if it is UTF-8. */
export async function textOf(file: File): Promise<string | undefined> {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(
      await file.arrayBuffer(),
    );
  } catch {
    return undefined;
  }
}

function replaced(text: string, { line, sheet: old }: Sample, sheet: Sheet): string | undefined {
  if (line === null || !old || hasExtras(sheet)) return undefined;
  let start = 0;
  for (let passed = 1; passed < line; passed++) start = text.indexOf("\n", start) + 1;
  const at = text.indexOf(old.text, start);
  if (at < 0 || text.slice(start, at).includes("\n")) return undefined;
  // A box gives back its lines with bare line feeds.
  const lines = sheet.text.replace(/\r/g, "");
  const written = old.text.includes("\r") ? lines.replaceAll("\n", "\r\n") : lines;
  const end = old.text.endsWith("\r") ? "\r" : "";
  return text.slice(0, at) + written + end + text.slice(at + old.text.length);
}
