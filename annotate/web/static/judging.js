// An annotator's queue.

import { call, kept, repeat, save } from "./api.js";
import { connect, desk, say, saySaved, showDocument, showMessage, step } from "./desk.js";
import { $, chip, element, figure, setText, showCount, some } from "./dom.js";

const REST = { planning: 1, with_others: 3, finished: 10 }; // Seconds between looks for more work.
const RENEW = 5 * 60_000; // Milliseconds after which a sign of life renews the reservation.

const history = kept.get("history") ?? [];
let turn;
let turnAt;
let revising = null;

function take(answer, note) {
  [turn, turnAt, revising] = [answer, Date.now(), null];
  const { done, left, more } = turn;
  const ahead = left ? ` · ${figure(left)}${more ? "+" : ""} left` : "";
  showCount(`${figure(done)} judged${ahead}`, done + left, done);
  if (turn.document) showDocument(turn.document, { note });
  else showMessage(...whyNone(turn), turn.skipped && element("button", { onclick: unskip }, "Look at them again"));
}

function whyNone({ state, done, skipped }) {
  const yours = skipped ? ` You skipped ${some(skipped, "document")}, which still ${skipped > 1 ? "need" : "needs"} a judgment.` : "";
  if (state === "planning") return ["Choosing the next documents…", "This can take a minute. The page carries on by itself."];
  if (state === "with_others")
    return ["The rest is with others", `Nothing is free for you now. If more comes, it will appear here.${yours}`];
  if (skipped) return ["Only what you skipped is left", yours];
  return ["You have finished", done ? `Thank you. You judged ${some(done, "document")}, and everything is saved.` : "No document needs your judgment."];
}

/** Every change goes through here, also one that a reload found unsaved. `before` is what a revision replaces. */
function change(name, fields) {
  return step(async () => {
    say("", "Saving…");
    const answer = await save(name, fields);
    const { id, label, note, before, undoes } = fields;
    if (undoes) history.pop();
    else if (id !== undefined) history.push({ id, note, before });
    history.splice(0, history.length - 100);
    kept.set("history", history);
    if (kept.get("draft")?.[0] === id) kept.set("draft", null);
    const back = name === "undo" && answer.document?.id === id;
    take(answer, back ? note : "");
    if (name === "judge") saySaved(id, label);
    else if (name === "skip") say("", "Skipped ", element("bdi", {}, id));
    else if (name === "undo") say("", back ? "Undone. Judge it again." : "Undone. That document does not need you now.");
    else say("", "Any that you skipped are back in your queue.");
  });
}

const unskip = () => change("unskip", {});

function undo() {
  const { id, note, before } = history.at(-1);
  if (before) change("judge", { id, ...before, undoes: true });
  else change("undo", { id, note, undoes: true });
}

/** Asks for the turn without getting in the way: an answer that a step has overtaken is dropped. */
async function look() {
  const before = turn;
  turnAt = Date.now();
  const answer = await call("turn");
  const same = answer.document && answer.document.id === turn.document?.id;
  if (turn !== before || desk.busy || revising || same) return;
  if (turn.document) say("", "The document that was here has gone to someone else.");
  take(answer);
}

async function listEarlier(offset) {
  const { judgments, more } = await call("earlier", { offset });
  const rows = judgments.map(({ document: shown, label, note }) => {
    const onclick = () => {
      $("earlier").close();
      if (desk.busy) return;
      revising = { label, note };
      showDocument(shown, { note: note ?? "", revising: label });
    };
    const start = element("span", { className: "start", dir: "auto" }, shown.text.slice(0, 300) || shown.id);
    return element("li", {}, element("button", { onclick }, chip(label), start, note && element("small", { dir: "auto" }, note)));
  });
  if (offset) $("judgments").append(...rows);
  else $("judgments").replaceChildren(...rows);
  setText("earlier-hint", offset + rows.length ? "Choose one to change its label or note." : "You have judged nothing yet.");
  $("older").hidden = !more;
  $("older").onclick = () => listEarlier(offset + rows.length, ($("older").onclick = null));
  if (!$("earlier").open) $("earlier").showModal();
  rows[0]?.firstChild.focus();
}

export async function start() {
  const refresh = () => call("turn").then(take);
  connect({
    judge: (label, note) => change("judge", { id: desk.shown.id, label, note, before: revising }),
    skip: () => change("skip", { id: desk.shown.id, note: $("note").value }),
    undo,
    canUndo: () => history.length && !revising,
    cancel: () => take(turn),
    refused: refresh,
  });
  $("open-earlier").hidden = $("desk").hidden = false;
  $("open-earlier").onclick = () => desk.busy || listEarlier(0);
  $("unskip").onclick = () => unskip($("earlier").close());
  const unsaved = kept.get("unsaved");
  await (unsaved ? change(...unsaved) : refresh());
  for (const sign of ["pointermove", "scroll", "focus", "input", "visibilitychange"])
    addEventListener(sign, () => Date.now() - turnAt > RENEW && !document.hidden && look(), { passive: true });
  repeat(async () => {
    if (!turn.document && !desk.busy && Date.now() - turnAt > 1000 * REST[turn.state]) await look();
    return 0.25;
  });
}
