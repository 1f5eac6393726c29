// Runs inline, before the player has loaded.

// Notes the keys that a quick lecturer has already pressed.
if (!window.earlyKeys) {
  window.earlyKeys = [];
  document.addEventListener("keydown", ({ key, timeStamp, target }) => {
    const press = { key, timeStamp, path: location.pathname };
    if (target === document.body) window.earlyKeys = [...window.earlyKeys.slice(-9), press];
  });
}

// Streamlit's copy buttons write to the clipboard, which a page on plain http is not given.
navigator.clipboard ??= {
  /** @param {string} text */
  async writeText(text) {
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    field.style.cssText = "position: fixed; top: 0; opacity: 0";
    focused.after(field); // beside the button, for a popover closes when the focus leaves it
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    focused.focus();
    if (!isCopied) throw new Error("The browser refused to copy.");
  },
};
