/** An inline forward holds two messages, each with facts of its own. */
import { type InspectionScope, MAX_DEPTH, takeMessage } from "./attachments/mod.ts";
import { type Facts, gatherFacts, readHeaderFacts } from "./facts.ts";
import { splitForward } from "./forwards/mod.ts";
import type { Wording } from "./language/mod.ts";
import { isFromColleague, readRecipient } from "./observe/mod.ts";
import { openScope, type Task } from "./task.ts";

interface Workings {
  task: Task;
  scope: InspectionScope;
}

interface Forwarded {
  original: Facts;
  /** The original's. */
  workings: Workings;
  /** What the forwarder answers for. */
  own: Facts;
}

export function readForward(facts: Facts, { task, scope }: Workings): Forwarded | null {
  const forward = task.depth < MAX_DEPTH ? splitForward(facts) : null;
  if (!forward || !takeMessage(scope.budget, { length: 0 })) return null;
  const isColleagues = isFromColleague(facts), { model } = task;

  // The quoted lines name no receiver, so the forwarder's organisation stands for the original's.
  const known = readRecipient(facts, task).organisation;
  const protectedDomains = isColleagues && facts.fromDomain ? [...known, facts.fromDomain] : known;
  const inner = { ...task, depth: task.depth + 1, organisation: { ...task.organisation, protectedDomains } };
  const workings = { task: inner, scope: openScope(inner) }, { omissions } = workings.scope;
  for (const omission of scope.omissions.list) if (!omission.isInherited) omissions.add(omission);
  const head = readHeaderFacts(forward.rebuild(omissions), { organisation: inner.organisation, omissions });
  const original = gatherFacts(head, { scope: workings.scope, model, open: () => ({ ...facts, attached: [] }) });

  // An outsider could have written the header lines, so all the text stays its own.
  if (!isColleagues) {
    return { original, workings, own: { ...facts, wording: asOwnWords(facts.wording, original.wording) } };
  }
  // A dangerous file scores whoever passes it on. What it says and links to is the original's.
  const attachments = facts.attachments.map((each) => ({ ...each, links: [], text: "" }));
  const open = () => ({ attachments, attached: [], pictureLinks: [] });
  return { original, workings, own: gatherFacts({ ...facts, message: forward.note }, { scope, model, open }) };
}

/** The outer wording, with what it quotes counted as its own. */
function asOwnWords(outer: Wording, quoted: Wording): Wording {
  const own = outer.hasQuotedHeaders ? `${outer.own}\n${quoted.own}` : outer.own;
  return { ...outer, own, quoted: quoted.quoted, readings: { ...outer.readings, ...quoted.readings } };
}
