// The theme's scripts stop if storage throws, and then its menu does not open. This runs first.
(() => {
  const THEME_KEYS = ["mode", "theme"];

  // Where storage is blocked, even reading the property throws.
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      window[name].getItem("");
    } catch {
      const stub = { getItem: () => null, setItem() {}, removeItem() {} };
      Object.defineProperty(window, name, { value: stub });
    }
  }

  // Where it is full, only writing throws.
  const setItem = Storage.prototype.setItem;
  Storage.prototype.setItem = function (key, value) {
    try {
      setItem.call(this, key, value);
    } catch (error) {
      if (!THEME_KEYS.includes(key)) throw error;
    }
  };
})();
