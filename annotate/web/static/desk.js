// One document and the controls under it, for an annotator's queue and a lead's disputes alike.

import { Refusal, foldGuidelines, kept } from "./api.js";
import { $, chip, element, figure } from "./dom.js";

// Milliseconds in which a new document takes no answer: a press so soon was meant for the one before.
const UNSEEN = 350;
// Characters laid out at once. Millions would freeze the page.
const PORTION = 200_000;

const labels = [...document.querySelectorAll("[data-label]")];
let handlers;
let settling;

/** `shown` is the document on the page, and `busy` says that a step is under way. */
export const desk = { shown: null, busy: false };

/** `given` has judge(label, note), skip(), undo(), cancel(), canUndo() and refused(). */
export function connect(given) {
  handlers = given;
  const on = (button, action) => (button.onclick = (event) => allowed(button) && event.detail < 2 && action());
  for (const button of labels) on(button, () => given.judge(button.dataset.label, $("note").value.trim()));
  for (const name of ["skip", "undo", "cancel"]) on($(name), given[name]);
  $("note").oninput = () => kept.set("draft", [desk.shown.id, $("note").value]);
  $("note").onkeydown = (event) => {
    if (event.isComposing || !(event.key === "Escape" || (event.key === "Enter" && !event.shiftKey))) return;
    event.preventDefault();
    focusStage();
  };
}

const allowed = (button) => button.getAttribute("aria-disabled") !== "true";

function enable() {
  const idle = !desk.busy && !settling;
  const set = (button, on) => button.setAttribute("aria-disabled", !on);
  for (const button of labels) set(button, idle && desk.shown);
  set($("skip"), idle && desk.shown && $("revising").hidden);
  set($("undo"), idle && handlers.canUndo());
  set($("cancel"), !desk.busy);
  $("note").readOnly = desk.busy || !desk.shown;
  $("dock").classList.toggle("empty", !desk.shown);
}

/** Runs one step at a time. If the server refuses it, says why and lets the page find its place again. */
export async function step(work) {
  if (desk.busy) return;
  desk.busy = true;
  enable();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say("failed", `Not saved. ${error.message}`);
    await handlers.refused();
  } finally {
    desk.busy = false;
    enable();
  }
}

export function say(tone, ...words) {
  $("status").className = tone;
  $("status").replaceChildren(...words);
}

export function saySaved(id, label) {
  say("saved", "Saved as ", chip(label), " ", element("bdi", {}, id));
  foldGuidelines();
}

/** `revising` is the label that the document has already, and `votes` are a dispute's. */
export function showDocument(shown, { note = "", revising = null, votes = [] } = {}) {
  const [draftOf, draft] = kept.get("draft") ?? [];
  $("note").value = draftOf === shown.id ? draft : note;
  const facts = shown.metadata.map(([name, value]) =>
    element("div", {}, element("dt", { dir: "auto" }, name), element("dd", { dir: "auto" }, value)),
  );
  const article = element(
    "article",
    {},
    element("h2", {}, "Document ", element("bdi", { id: "document-id" }, shown.id)),
    facts.length && element("dl", {}, ...facts),
    votes.length && element("ul", { id: "votes", ariaLabel: "Votes" }, ...votes.map(vote)),
    ...longText(shown.text),
  );
  show(article, shown, revising);
}

function vote({ annotator, label, note }) {
  const said = note && element("p", { className: "text" }, note);
  return element("li", {}, chip(label), " ", element("bdi", {}, annotator), said);
}

function longText(text) {
  const body = element("p", { id: "text", className: "text", lang: "", translate: false });
  const more = element("button");
  let end = 0;
  more.onclick = () => {
    body.append(text.slice(end, (end += PORTION)));
    body.normalize();
    more.hidden = end >= text.length;
    more.textContent = more.hidden ? "" : `Show more: ${figure(text.length - end)} characters follow`;
  };
  more.onclick();
  return [body, more];
}

/** Says why there is no document, unless the page says just that already. */
export function showMessage(title, text, button) {
  const parts = [element("h2", {}, title), element("p", {}, text), button];
  const message = element("section", { className: "message" }, ...parts);
  $("note").value = "";
  if (desk.shown || $("stage").textContent !== message.textContent) show(message, null, null);
}

function show(content, shown, revising) {
  desk.shown = shown;
  content.tabIndex = -1;
  $("stage").replaceChildren(content);
  $("revising").hidden = !revising;
  $("revising-text").replaceChildren(...(revising ? ["Answer again to change this from ", chip(revising)] : []));
  clearTimeout(settling);
  settling = setTimeout(() => enable((settling = null)), UNSEEN);
  enable();
  scrollTo(0, 0);
  focusStage();
}

/** A screen reader then reads the new document, and Space scrolls it instead of pressing a button again. */
export function focusStage() {
  if (!document.querySelector("dialog[open]")) $("stage").firstChild?.focus({ preventScroll: true });
}
