// Written by perceptron-lab site. A service worker that keeps one build for use with no network.

/** Filled in by build.py. @type {{ folder: string, needed: string[] }} */
const BUILD = JSON.parse("{}");
/** @type {any} */
const worker = self;
const SCOPE = worker.registration.scope;
const CACHE = `${SCOPE} ${BUILD.folder}`;

async function install() {
  const reply = await fetch("index.html", { cache: "reload" });
  const page = await reply.text();
  if (!page.includes(BUILD.folder)) throw new Error("Another build is up.");
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.needed);
  // A copy, since the reply may have come by a redirect, and a browser refuses such a page from us.
  await cache.put(SCOPE, new Response(page, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(`${SCOPE} `) && name !== CACHE,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function keptFile(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreVary: true });
  return kept ?? fetch(request);
}

/** The network comes first, so that a new build is seen at once. @param {Request} request */
async function freshPage(request) {
  try {
    // "manual" leaves any redirect for the browser to follow.
    const signal = AbortSignal.timeout(5_000);
    return await fetch(request.url, { cache: "no-cache", redirect: "manual", signal });
  } catch {
    return caches.match(SCOPE, { cacheName: CACHE });
  }
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => {
  // The folder may be shared with a course's other pages, which are none of our business.
  const path = event.request.url.split(/[?#]/)[0].slice(SCOPE.length);
  const isPage = event.request.mode === "navigate" && ["", "index.html"].includes(path);
  if (isPage) event.respondWith(freshPage(event.request));
  else if (path.startsWith(`${BUILD.folder}/`)) event.respondWith(keptFile(event.request));
};
