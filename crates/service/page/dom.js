// The page's elements.

/** @type {(id: string) => HTMLInputElement} */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLSelectElement} */
export const menu = (id) => /** @type {HTMLSelectElement} */ (document.getElementById(id));

/** @type {(name: string, text: string) => HTMLElement} */
export const element = (name, textContent) => Object.assign(document.createElement(name), { textContent });

/** @type {(text: string, onClick: () => void) => HTMLElement} */
export function button(text, onClick) {
  const made = element("button", text);
  made.addEventListener("click", onClick);
  return made;
}
