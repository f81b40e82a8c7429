// A network-first service worker. Its cache holds a copy of the site, for when the network fails.
// service_worker.py prepends PRECACHE_HASHES, which maps each path to the hash of its content.
/* global PRECACHE_HASHES, registration, clients */

// The name includes the scope, because forks on one origin share its cache storage.
const CACHE_PREFIX = `lloydlab ${registration.scope} `;
const CACHE_NAME = `${CACHE_PREFIX}files`;
// Records which version of a file was requested. A host may rewrite it, so the body is not hashed.
const HASH_HEADER = "X-Precache-Hash";
const NETWORK_TIMEOUT_MS = 5000; // after this, a connection that never answers counts as offline
const MIN_SERVER_ERROR_STATUS = 500;

const HASHES_BY_URL = new Map(
  Object.entries(PRECACHE_HASHES).map(([path, hash]) => [
    new URL(path, registration.scope).href,
    hash,
  ]),
);

/** Return the URL of the file that a host serves for `url`, which may omit ".html". */
function getFileUrl(url) {
  const fileUrl = url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return HASHES_BY_URL.has(`${fileUrl}.html`) ? `${fileUrl}.html` : fileUrl;
}

async function storeResponse(fileUrl, response) {
  // A new Response also clears the `redirected` flag, which a navigation would reject.
  const headers = {
    "Content-Type": response.headers.get("Content-Type") ?? "",
    [HASH_HEADER]: HASHES_BY_URL.get(fileUrl),
  };
  const cache = await caches.open(CACHE_NAME);
  await cache.put(fileUrl, new Response(response.body, { headers }));
}

async function refreshFile(fileUrl) {
  const cachedResponse = await caches.match(fileUrl, { cacheName: CACHE_NAME });
  if (cachedResponse?.headers.get(HASH_HEADER) === HASHES_BY_URL.get(fileUrl)) return;
  const response = await fetch(fileUrl, { cache: "no-cache" });
  if (response.ok) await storeResponse(fileUrl, response);
}

async function deleteObsoleteFiles() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME) await caches.delete(name);
  }
  const cache = await caches.open(CACHE_NAME);
  for (const request of await cache.keys()) {
    if (!HASHES_BY_URL.has(request.url)) await cache.delete(request);
  }
}

/** Fetch each file that is missing or outdated. One that fails is retried at the next page load. */
async function refreshCache() {
  if (navigator.connection?.saveData) return;
  const results = await Promise.allSettled([...HASHES_BY_URL.keys()].map(refreshFile));
  if (results.every(({ status }) => status === "fulfilled")) await deleteObsoleteFiles();
}

async function fetchAndUpdateCache(event, fileUrl) {
  // Sphinx gives each version of an asset its own query, so the HTTP cache is right for those.
  const isVersioned = event.request.mode !== "navigate" && event.request.url.includes("?");
  const response = await fetch(event.request, { cache: isVersioned ? "default" : "no-cache" });
  if (response.ok) event.waitUntil(storeResponse(fileUrl, response.clone()));
  return response;
}

async function fetchNetworkFirst(event, fileUrl) {
  const networkResult = fetchAndUpdateCache(event, fileUrl).catch(() => Response.error());
  event.waitUntil(networkResult); // a response that comes after the timeout still updates the cache
  const timeout = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  const response = await Promise.race([networkResult, timeout]);
  const hasAnswered = response && response.type !== "error";
  if (hasAnswered && response.status < MIN_SERVER_ERROR_STATUS) return response;
  const cachedResponse = await caches.match(fileUrl, { cacheName: CACHE_NAME });
  // The cache of an earlier release remains until this one has been filled.
  return cachedResponse ?? (await caches.match(fileUrl, { ignoreVary: true })) ?? networkResult;
}

addEventListener("install", (event) => {
  event.waitUntil(refreshCache().finally(() => self.skipWaiting()));
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
// Every page sends a message once it has loaded, which refills a cache that has been evicted.
addEventListener("message", (event) => event.waitUntil(refreshCache()));
addEventListener("fetch", (event) => {
  const fileUrl = getFileUrl(event.request.url);
  if (event.request.method === "GET" && HASHES_BY_URL.has(fileUrl)) {
    event.respondWith(fetchNetworkFirst(event, fileUrl));
  }
});
