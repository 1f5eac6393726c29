// Runs inline, before the player has loaded, and notes the keys that a quick lecturer has already pressed.
if (!window.earlyKeys) {
  window.earlyKeys = [];
  document.addEventListener("keydown", (event) => {
    if (event.target === document.body) window.earlyKeys = [...window.earlyKeys.slice(-9), event];
  });
}
