// Copy buttons.

const SHOWN_FOR_MS = 1500;

export function copyOnClick(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Cannot copy"; // A browser offers no clipboard to a page that came over plain HTTP.
    }
    setTimeout(() => (button.textContent = label), SHOWN_FOR_MS);
  });
}

/** One for each block of code, folded lines included, and one for each fix. */
export function addCopyButtons(within) {
  for (const block of within.querySelectorAll(".code, .fix:has(.text)")) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "copy" });
    const pieces = () => [...block.querySelectorAll("pre, .text p, .text li:not(:has(p))")];
    button.textContent = "Copy";
    copyOnClick(button, () => pieces().map((piece) => piece.textContent).join("\n").trimEnd());
    block.prepend(button);
  }
}
