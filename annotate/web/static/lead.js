// A lead's two views: the live report, and the disputes, which show nothing of the system.

import { call, kept, repeat, save } from "./api.js";
import { connect, desk, focusStage, say, saySaved, showDocument, showMessage, step } from "./desk.js";
import { $, element, figure, setText, showCount } from "./dom.js";

// The one place where the page takes HTML: the report, which the server has escaped.
const asIs = { createHTML: (html) => html };
const policy = globalThis.trustedTypes?.createPolicy("report", asIs) ?? asIs;

let dispute = { document: null, offset: 0 };
let last = null; // The dispute that was ruled on last, with the ruling.
let drawn; // What the report on the page was made from.
let due = 0;

function take(answer) {
  dispute = answer;
  if (answer.document) showDocument(answer.document, { votes: answer.votes });
  else showMessage("No disputes", "A document comes here when it has all its judgments and no label has a majority.");
}

const fetchDispute = (offset = dispute.offset) => step(async () => take(await call("dispute", { offset })));

function rule(fields) {
  const ruled = desk.shown === last?.document ? last : dispute;
  return step(async () => {
    say("", "Saving…");
    const answer = await save("rule", fields);
    last = ruled.document && { ...ruled, label: fields.label, note: fields.note };
    kept.set("draft", null);
    take(answer);
    saySaved(fields.id, fields.label);
    due = 0;
  });
}

async function refresh() {
  const { status, more, documents, settled, disputed, waiting, stamp } = await call("progress");
  const counts = `${figure(settled)} of ${figure(documents)}${more ? "+" : ""} settled`;
  showCount(status === "final" ? `Final · ${counts}` : `${counts} · ${figure(waiting)} waiting`, documents, settled, disputed);
  setText("disputed", disputed ? figure(disputed) : "");
  const wanted = stamp + $("guidelines").textContent;
  if ($("report").hidden) {
    if (Boolean(disputed) !== Boolean(desk.shown) && $("revising").hidden) await fetchDispute();
  } else if (wanted !== drawn) {
    const { html } = await call("report");
    const top = scrollY;
    $("report").innerHTML = policy.createHTML(html);
    if (!$("report").hidden) scrollTo(0, top);
    drawn = wanted;
  }
}

function open(view) {
  const disputes = view === "disputes";
  $("report").hidden = disputes;
  $("desk").hidden = !disputes;
  $("open-report").setAttribute("aria-current", !disputes);
  $("open-disputes").setAttribute("aria-current", disputes);
  kept.set("view", view);
  scrollTo(0, 0);
  due = 0;
  if (disputes) fetchDispute().then(focusStage);
}

async function download() {
  const { html } = await call("download");
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  element("a", { href, download: `${$("campaign").textContent}-report.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function start() {
  document.head.append(element("link", { rel: "stylesheet", href: "report.css" }));
  connect({
    judge: (label, note) => rule({ id: desk.shown.id, label, note, offset: dispute.offset }),
    skip: () => fetchDispute(dispute.offset + 1),
    undo: () => showDocument(last.document, { votes: last.votes, note: last.note, revising: last.label }),
    canUndo: () => last && $("revising").hidden,
    cancel: () => take(dispute),
    refused: () => call("dispute").then(take),
  });
  $("undo").firstChild.textContent = "Back ";
  for (const view of ["report", "disputes"]) $(`open-${view}`).onclick = () => open(view);
  $("download").onclick = download;
  for (const id of ["open-report", "open-disputes", "download"]) $(id).hidden = false;
  const unsaved = kept.get("unsaved");
  if (unsaved) await rule(unsaved[1]);
  open(kept.get("view") ?? "report");
  repeat(async () => {
    if (Date.now() >= due) {
      const began = Date.now();
      due = Infinity;
      await refresh();
      // Resting three times as long as it took keeps a lead to a quarter of one core.
      if (due) due = Date.now() + Math.min(Math.max(2000, 3 * (Date.now() - began)), 30_000);
    }
    return 0.1;
  });
}
