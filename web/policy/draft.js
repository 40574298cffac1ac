// @ts-check
/** The policy that is being edited. It outlives the page, so a visit to the queue or a change of language loses nothing. */
import { api } from "../api.js";

/** @import { Additions } from "../../policies/mod.ts" */
/** @typedef {{ applies: "account" | "server" | "none", source: string | null, version: string | null }} Stored */

export const draft = {
  text: "",
  /** @type {Stored | null} */
  stored: null,
  /** What a result proposed, until it is added or dismissed. @type {Additions | null} */
  proposal: null,
};

/** A text area turns every line end into LF. @param {Stored | null} stored */
const textOf = (stored) => stored?.source?.replace(/\r\n?/g, "\n") ?? "";

export const isEdited = () => draft.text !== textOf(draft.stored);

/** Replaces the text with the stored one. */
export async function load() {
  draft.stored = await api("/v1/policy");
  draft.text = textOf(draft.stored);
}

/** @param {{ isDryRun: boolean }} options */
export async function send({ isDryRun }) {
  /** @type {Stored} */
  const answer = await api(`/v1/policy?dry_run=${isDryRun}`, {
    method: "PUT",
    headers: {
      "Content-Type": "application/yaml",
      ...!isDryRun && { "If-Match": `"${draft.stored?.version ?? "none"}"` },
    },
    body: draft.text.trim() ? draft.text : "{}\n",
  });
  if (!isDryRun) draft.stored = { ...answer, source: draft.text };
}

/** With no `source`, the server gives its example. @param {Additions & { source?: string }} request */
export async function rewrite(request) {
  /** @type {{ source: string }} */
  const { source } = await api("/v1/policy/draft", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  });
  draft.text = source;
}

addEventListener("beforeunload", (event) => isEdited() && event.preventDefault());
