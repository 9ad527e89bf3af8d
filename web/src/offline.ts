// Keeping the page for use without a network, and saying how much of it is kept.

import { onClick, reveal, write } from "./elements";
import { MODULES, type ModuleName } from "./library";
import { remark } from "./remark";

/** What works once each module is kept, from the largest down. */
const PROMISES: [ModuleName, string][] = [
  ["full", "Every format works offline."],
  ["medium", "Grids, links, text files and photos work offline."],
  ["small", "Plain grids work offline, one at a time."],
];

/** Without a service worker the page still works, but needs the network to open. */
export async function keepForOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const { serviceWorker } = navigator;
  await serviceWorker.register("service-worker.js");
  await serviceWorker.ready;
  onClick("keep-offline", () => {
    reveal("keep-offline", false);
    void keep("medium", "full").then((isKept) => {
      remark(isKept ? "Every format now works offline." : "The download failed.");
    });
  });
  await showWhatIsKept();
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  if (connection?.saveData) return;
  await new Promise((resolve) =>
    "requestIdleCallback" in window ? requestIdleCallback(resolve) : setTimeout(resolve),
  );
  await keep("medium");
}

/** Whether the modules are kept. The worker does it, since it may not control this page yet. */
async function keep(...names: ModuleName[]): Promise<boolean> {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage(
    names.map((name) => MODULES[name]),
    [port2],
  );
  await new Promise((resolve) => (port1.onmessage = resolve));
  const kept = await showWhatIsKept();
  return names.every((name) => kept.includes(name));
}

async function showWhatIsKept(): Promise<ModuleName[]> {
  const kept: ModuleName[] = [];
  // A visit may ask for any smaller module first, so each counts only with those below it.
  for (const [name] of PROMISES.toReversed()) {
    if (!(await caches.match(MODULES[name]))) break;
    kept.push(name);
  }
  write("offline", PROMISES.find(([name]) => kept.includes(name))?.[1] ?? "");
  reveal("keep-offline", !kept.includes("full"));
  return kept;
}
