// A line that shows for a few seconds, about something that the user has just done.

import { byId, html } from "./elements";

/** Each remark is a new element, so that the same words show again when they are said again. */
export function remark(words: string): void {
  byId("remark", HTMLElement).replaceChildren(...(words ? [html("span", {}, words)] : []));
}
