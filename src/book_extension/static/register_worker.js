// Registers the service worker and the web app manifest, for offline reading.
(() => {
  const REGISTRATION_DELAY_MS = 1000; // after `load`, so that precaching does not slow the page

  async function registerWorker() {
    const siteRoot = document.documentElement.dataset.content_root;
    const manifestLink = document.createElement("link");
    manifestLink.rel = "manifest";
    manifestLink.href = `${siteRoot}manifest.json`;
    document.head.append(manifestLink);
    try {
      const registration = await navigator.serviceWorker.register(`${siteRoot}worker.js`);
      await registration.update();
      const isUpdating = registration.installing ?? registration.waiting;
      if (!isUpdating) registration.active?.postMessage("refresh the cache");
    } catch {
      // This is expected offline. The next page load tries again.
    }
  }

  const isSupported = location.protocol !== "file:" && Boolean(navigator.serviceWorker);
  const isSavingData = /** @type {any} */ (navigator).connection?.saveData;
  if (!isSupported || isSavingData) return;
  addEventListener("load", () => setTimeout(registerWorker, REGISTRATION_DELAY_MS));
})();
