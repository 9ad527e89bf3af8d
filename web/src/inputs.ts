// The ways in: typing, pasting, dropping, and choosing a file or a photo.

import { LONGEST_TEXT } from "./address";
import { byId, onClick } from "./elements";
import type { Sources, TextChange } from "./sources";

/** One key may bring two UTF-16 units, and one cell has at most two figures. */
const LONGEST_KEY = 2;

export function connectInputs(sources: Sources): void {
  connectBox("text", sources.retype.bind(sources), sources);
  connectBox("record", sources.retypeRecord.bind(sources), sources);
  for (const id of ["open", "photo", "camera"]) {
    const chooser = byId(`${id}-input`, HTMLInputElement);
    onClick(id, chooser.click.bind(chooser));
    chooser.onchange = (): void => {
      if (chooser.files?.length) sources.openFiles([...chooser.files]);
      chooser.value = "";
    };
  }
  document.onpaste = paste.bind(null, sources);
  connectDrop(sources);
}

function connectBox(id: string, follow: (change: TextChange) => void, sources: Sources): void {
  const box = byId(id, HTMLTextAreaElement);
  let keepsMost = false;
  box.onbeforeinput = (): void => {
    keepsMost = 2 * (box.selectionEnd - box.selectionStart) < box.value.length;
  };
  box.oninput = (event): void => {
    const { inputType = "", data } = event as Partial<InputEvent>;
    const isKey =
      /^(insert(Text|LineBreak|Composition)|delete)/.test(inputType) &&
      (inputType.includes("Composition") || (data ?? "").length <= LONGEST_KEY);
    const change = { text: box.value, isKey, isEdit: keepsMost };
    keepsMost = false;
    if (box.value.length > LONGEST_TEXT) box.value = "";
    follow(change);
  };
  box.onblur = sources.finishTyping.bind(sources);
}

function paste(sources: Sources, event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text") ?? "";
  const files = [...(event.clipboardData?.files ?? [])];
  const isForBox = event.target instanceof HTMLTextAreaElement && text.length <= LONGEST_TEXT;
  const isOneDigit = text.trim().length <= LONGEST_KEY;
  // A spreadsheet puts a picture of its cells beside their text, and a file manager a file's name.
  if (files.length > 0 && !text.includes("\t")) sources.openFiles(files);
  else if (isForBox || isOneDigit) return;
  else sources.retype({ text: text.replace(/\r\n?/g, "\n"), isKey: false, isEdit: false });
  event.preventDefault();
}

function connectDrop(sources: Sources): void {
  const hover = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  document.ondragover = (event): void => {
    if (hover(event.dataTransfer?.types.includes("Files") === true)) event.preventDefault();
  };
  document.ondragleave = (event): void => {
    if (!event.relatedTarget) hover(false);
  };
  document.ondrop = (event): void => {
    hover(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    sources.openFiles(files);
  };
}
