// Keeps the app's files, so that it works offline. The build puts `self.SITE` above this.
//
// A file's name holds its digest, so a kept one is never outdated. Only the pages are asked for again.

const { version, files, pages } = self.SITE;
const { scope } = self.registration;
const CACHE = `mergelab ${scope} ${version}`;
const PATIENCE_MS = 4000;

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));

async function keepAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...files, ...pages.map((page) => new Request(page, { cache: "no-cache" }))]);
  await self.skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`mergelab ${scope} `) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  const cache = await caches.open(CACHE);
  if (request.mode !== "navigate") return (await cache.match(request, { ignoreVary: true })) ?? fetch(request);
  const url = new URL(request.url);
  const page = url.pathname.replace(/\/?(index\.html)?$/, "/");
  const kept = await cache.match(page, { ignoreVary: true });
  if (!kept) return fetch(request);
  if (page !== url.pathname) return Response.redirect(page + url.search);
  // Without the query, so that the user's text stays on this device.
  const fresh = await fetch(page, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  return fresh?.ok && !fresh.redirected ? fresh : kept;
}
