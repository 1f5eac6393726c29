// Runs inline, before the player has loaded, and notes the keys that a quick lecturer has already pressed.
if (!window.earlyKeys) {
  window.earlyKeys = [];
  document.addEventListener("keydown", ({ key, timeStamp, target }) => {
    const press = { key, timeStamp, path: location.pathname };
    if (target === document.body) window.earlyKeys = [...window.earlyKeys.slice(-9), press];
  });
}
