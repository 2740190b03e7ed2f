// Calls to the server. The token stays in this tab's address, so tabs with different links never mix.

import { $, halt, setText } from "./dom.js";

export const token = location.hash.slice(1);
export class Refusal extends Error {}

let edition = "";
let unsaved = false;
let halted = false;

/** What this tab keeps over a reload, for this link alone. A browser may forbid or run out of storage. */
export const kept = {
  get(name) {
    try {
      return JSON.parse(sessionStorage.getItem(`${name} ${token}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      sessionStorage.setItem(`${name} ${token}`, JSON.stringify(value));
    } catch {}
  },
};

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

/** Ends all work: whoever awaits this is never resumed. */
export function stop(title, text) {
  if (!halted) halt(title, unsaved ? `${text} Your last answer was not saved; all before it were.` : text);
  halted = true;
  unsaved = false;
  return new Promise(() => {});
}

/** Tries until the server answers, which is safe because a repeated call changes nothing. */
export async function call(name, fields = {}) {
  for (let wait = 0.5; !halted; wait = Math.min(2 * wait, 4)) {
    const { status, text } = await post(name, fields);
    if (status === 401) return stop("This link does not work", "Ask the campaign’s lead for a new one.");
    if (status === 200 && text.startsWith("{")) {
      setText("offline", "");
      const answer = JSON.parse(text);
      if (answer.briefing && answer.briefing.edition !== edition) showBriefing(answer.briefing);
      return answer;
    }
    if ([400, 403, 404, 413].includes(status)) {
      setText("offline", "");
      throw new Refusal(text);
    }
    const cause = status ? "The server cannot answer just now." : "No connection to the server.";
    const next = unsaved ? "Your last answer is not saved yet. Keep this tab open: trying again…" : "Trying again…";
    if (!halted) setText("offline", `${cause} ${next}`);
    await pause(wait);
  }
  return stop();
}

async function post(name, fields) {
  try {
    const response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${encodeURIComponent(token)}`, "Content-Type": "application/json" },
      body: JSON.stringify({ ...fields, edition }),
      referrerPolicy: "same-origin", // Under no-referrer, some browsers hide the Origin too.
      signal: AbortSignal.timeout(document.body.className === "lead" ? 120_000 : 30_000),
    });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0 };
  }
}

/** A call that changes something. Until the server confirms it, a reload finds it under "unsaved". */
export async function save(name, fields) {
  kept.set("unsaved", [name, fields]);
  unsaved = true;
  try {
    return await call(name, fields);
  } finally {
    kept.set("unsaved", null);
    unsaved = false;
  }
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  stop("The server refused this", event.reason.message);
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

/** Runs `work` again and again while the tab is in view, resting as many seconds as it returns. */
export async function repeat(work) {
  for (;;) await pause(document.hidden ? 0.5 : await work());
}

function showBriefing({ campaign, annotator, topic, guidelines, edition: latest }) {
  document.title = `${campaign} · ${annotator} · annotate`;
  setText("campaign", campaign);
  setText("name", annotator);
  setText("topic", topic || "Is this document relevant?");
  setText("guidelines", guidelines.trim());
  $("guide").hidden = !guidelines.trim();
  const read = kept.get("edition") ?? edition;
  edition = latest;
  if (!read) kept.set("edition", latest);
  markGuidelines(Boolean(read) && read !== latest);
  $("guide").open ||= !read;
}

/** New guidelines stay open and marked until they are confirmed. */
function markGuidelines(changed) {
  setText("changed", changed ? "have changed" : "");
  $("read").hidden = !changed;
  $("guide").open = changed || wide();
}

const wide = () => matchMedia("(min-width: 60rem)").matches;

/** On a phone the guidelines are open at first, and fold away once the work begins. */
export function foldGuidelines() {
  if (!wide() && $("read").hidden) $("guide").open = false;
}

$("read").onclick = () => {
  kept.set("edition", edition);
  markGuidelines(false);
};
