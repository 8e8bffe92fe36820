// Keeps a copy of the page, so that it works offline.
declare const self: ServiceWorkerGlobalScope;
/** From vite.config.ts. */
declare const BUILD: { files: string[]; hash: string };

const prefix = `oddsmith ${self.registration.scope} `;
const name = prefix + BUILD.hash;

async function keep(): Promise<void> {
  const cache = await caches.open(name);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function forgetOthers(): Promise<void> {
  for (const other of await caches.keys()) if (other.startsWith(prefix) && other !== name) await caches.delete(other);
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const kept = (what: Request | string): Promise<Response | undefined> =>
    caches.match(what, { cacheName: name, ignoreVary: true });
  if (request.mode !== "navigate") return (await kept(request)) ?? fetch(request);
  // The network comes first, so that a link from a newer release opens in that release.
  return fetch(request).catch(async () => (await kept(request)) ?? (await kept("index.html")) ?? Response.error());
}

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("activate", (event) => event.waitUntil(forgetOthers()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export {};
