// Finds out whose link this is, starts their view, and turns keys into presses of its buttons.

import { call, kept, pause, repeat, stop, token } from "./api.js";
import { $ } from "./dom.js";
import { start as startJudging } from "./judging.js";

const controls = new Map();
for (const control of document.querySelectorAll("[data-keys]")) {
  for (const key of control.dataset.keys.split(" ")) controls.set(key, control);
  control.setAttribute("aria-keyshortcuts", control.dataset.keys);
  control.querySelector("kbd")?.setAttribute("aria-hidden", true);
}

/** On a keyboard of another script, a key counts as the Latin letter or the digit in its place. */
function keyOf({ key, code }) {
  return (/^[ -~]+$/.test(key) && !code.startsWith("Digit") ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();
}

addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.shiftKey) event.preventDefault();
  const typing = event.target === $("note") || document.querySelector("dialog[open]");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !$("shortcuts").checked) return;
  const control = controls.get(keyOf(event));
  if (!control?.offsetParent) return;
  event.preventDefault();
  if (event.repeat) return;
  if (control === $("note")) control.focus();
  else control.click();
});

addEventListener("hashchange", () => location.reload());
for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();
$("open-keys").onclick = () => $("keys").showModal();
$("shortcuts").checked = kept.get("shortcuts") ?? true;
$("shortcuts").onchange = () => kept.set("shortcuts", $("shortcuts").checked);

async function start() {
  const { lead } = await call("briefing");
  document.body.className = lead ? "lead" : "annotator";
  $("halt").hidden = true;
  $("bar").hidden = false;
  await (lead ? (await import("./lead.js")).start() : startJudging());
  // Even while nobody presses a key, this notices new guidelines, a revoked link and a lost connection.
  await pause(5);
  repeat(() => call("briefing").then(() => 5));
}

if (token) start();
else stop("Open your personal link", "Copy all of it, also the part after the #. A lead makes one with “annotate invite”.");
