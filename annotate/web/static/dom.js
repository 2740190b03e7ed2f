// Users' text enters the page only as text nodes, through these.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** Leaves an unchanged text alone, so that a screen reader does not say it again. */
export function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

export const figure = (number) => number.toLocaleString("en");
export const some = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
export const chip = (label) => element("span", { className: `chip ${label}` }, label);

/** The count in the bar, and the shares of the line under it. */
export function showCount(text, total, ...parts) {
  setText("count", text);
  parts.forEach((part, index) => ($("meter").children[index].style.width = `${(100 * part) / (total || 1)}%`));
}

/** Replaces the whole page with a message. */
export function halt(title, text) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.body.className = "halted";
  $("stage").replaceChildren();
  $("report").replaceChildren();
  setText("offline", "");
  setText("halt-title", title);
  setText("halt-text", text);
  $("halt").hidden = false;
  $("halt").role = "alert";
}
