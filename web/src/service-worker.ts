// Keeps the page's files, so that it opens offline. The build supplies their names and a version.

declare const FIRST_LOAD: string[];
declare const VERSION: string;

// The types of a service worker cannot be loaded beside those of a page.
interface WorkerEvent extends MessageEvent<string[]> {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const clients: { claim(): Promise<void> };
declare function addEventListener(name: string, listener: (event: WorkerEvent) => void): void;

/** Several copies of the page may share one host. */
const PREFIX = `${new URL(".", location.href).pathname} `;
const CACHE = PREFIX + VERSION;

/** So that a module which the page and the idle download both want is fetched once. */
const downloads = new Map<string, Promise<Response>>();

/** A file from the cache, or else from the host, by way of the cache. */
async function kept(name: string): Promise<Response> {
  const { href } = new URL(name, location.href);
  const found = await (await caches.open(CACHE)).match(href);
  if (found) return found;
  const download = downloads.get(href) ?? fetchAndKeep(href).finally(() => downloads.delete(href));
  downloads.set(href, download);
  return (await download).clone();
}

async function fetchAndKeep(address: string): Promise<Response> {
  // A module's name holds its version, so the copy that was just fetched will do, but not a refusal.
  const old = address.endsWith(".wasm")
    ? await fetch(address, { cache: "force-cache" })
    : undefined;
  const sent = old?.ok ? old : await fetch(address, { cache: "no-cache" });
  if (!sent.ok) throw new Error(`${address} was refused with ${sent.status}`);
  // Many hosts redirect index.html to its folder, and a redirected response may not open a page.
  const response = new Response(await sent.blob(), { headers: sent.headers });
  // A full disk must not cost the visit that is under way.
  await (await caches.open(CACHE)).put(address, response.clone()).catch(() => undefined);
  return response;
}

async function keepFirstLoad(): Promise<void> {
  await Promise.all(FIRST_LOAD.map(kept));
  const stored = await (await caches.open(CACHE)).keys();
  if (stored.length < FIRST_LOAD.length) throw new Error("the page could not be stored");
}

async function dropOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all([...older.map((name) => caches.delete(name)), clients.claim()]);
}

addEventListener("install", (event) => {
  event.waitUntil(keepFirstLoad());
});
addEventListener("activate", (event) => {
  event.waitUntil(dropOlderVersions());
});
// The page names some modules to keep, and is told when that has been tried.
addEventListener("message", (event) => {
  const tried = Promise.allSettled(event.data.map(kept));
  event.waitUntil(tried.then(() => event.ports[0]?.postMessage(null)));
});
addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const name = pathname.slice(PREFIX.length - 1) || "index.html";
  const isOurs = FIRST_LOAD.includes(name) || /^\w+-\w+\.wasm$/.test(name);
  if (event.request.method === "GET" && isOurs)
    event.respondWith(kept(name).catch(() => new Response(null, { status: 503 })));
});

export {};
