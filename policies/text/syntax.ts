/** Drives the YAML library's stages by hand, to stop at a limit and to let other work run meanwhile. */
import { setImmediate } from "node:timers/promises";
import { Composer, CST, Lexer, LineCounter, type ParsedNode, Parser } from "yaml";
import type { Localized } from "../../lang.ts";
import { excerpt, refusal } from "./faults.ts";
import { MAX_DEPTH, MAX_DETAIL_LENGTH, MAX_LINES, MAX_TOKENS, MAX_VALUES } from "./limits.ts";

const TOKENS_PER_TURN = 5000;
const VALUE_STARTS = /^(?:(?:\w+-quoted-)?scalar|alias|anchor|tag|flow-(?:map|seq)-start|directive-line)$/;
/** Each of these can stand for an empty value. */
const SEPARATORS = /^(?:seq-item-ind|explicit-key-ind|map-value-ind|comma)$/;

export const TOO_MANY_VALUES: Localized = {
  en: `The policy has more than ${MAX_VALUES} keys and values. Import a long list as a block list.`,
  fr: `La politique compte plus de ${MAX_VALUES} clés et valeurs. Importez une longue liste comme liste de blocage.`,
};
export const TOO_DEEP: Localized = {
  en: `Lists and mappings are nested more than ${MAX_DEPTH} deep.`,
  fr: `Les listes et les tables sont imbriquées sur plus de ${MAX_DEPTH} niveaux.`,
};
const TOO_MANY_TOKENS: Localized = {
  en: `The policy has more than ${MAX_TOKENS} values, marks, comments and line ends.`,
  fr: `La politique compte plus de ${MAX_TOKENS} valeurs, signes, commentaires et fins de ligne.`,
};
const TOO_MANY_LINES: Localized = {
  en: `The policy has more than ${MAX_LINES} lines.`,
  fr: `La politique compte plus de ${MAX_LINES} lignes.`,
};
const SEVERAL_DOCUMENTS: Localized = {
  en: "A second YAML document starts here. A policy is one document.",
  fr: "Un second document YAML commence ici. Une politique tient en un seul document.",
};

export interface Syntax {
  root: ParsedNode | null;
  lineAt: (offset: number) => number;
}

/** JSON is read as the YAML that it is. Every scalar stays text, so that a hash of digits is not taken for a number. */
export async function parseSyntax(source: string): Promise<Syntax> {
  const text = source.replace(/\r\n?/g, "\n");
  if (text.split("\n", MAX_LINES + 2).length > MAX_LINES + 1) throw refusal(TOO_MANY_LINES);
  const lines = new LineCounter();
  lines.addNewLine(0);
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const fail = (offset: number, detail: string) => {
    throw refusal(syntaxFault(detail), lineAt(offset));
  };
  // The library's check of repeated keys is quadratic.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, resolveKnownTags: false });
  // It would also keep an Error for each fault, at any cost. All but the first are mostly its echoes.
  let first: [number, string] | undefined;
  Object.assign(composer, {
    onError(at: number | number[] | { offset: number }, _code: string, detail: string, isWarning?: boolean) {
      if (isWarning) return;
      fail(...first ??= [typeof at === "number" ? at : Array.isArray(at) ? at[0] : at.offset, detail]);
    },
  });
  const documents = [];
  let hasDocument = false;
  for await (const token of readTokens(text, lines)) {
    if (token.type === "error") fail(token.offset, token.message);
    if (token.type === "document") {
      // A closing `---` opens an empty document, which hides nothing.
      if (hasDocument && !token.value) continue;
      if (hasDocument) throw refusal(SEVERAL_DOCUMENTS, lineAt(token.offset));
      hasDocument = true;
    } else if (token.type !== "directive") continue;
    documents.push(...composer.next(token));
  }
  const [document] = [...documents, ...composer.end()];
  await setImmediate();
  return { root: document?.contents ?? null, lineAt };
}

async function* readTokens(text: string, lines: LineCounter): AsyncGenerator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const refuse = (message: Localized) => refusal(message, lines.lineStarts.length);
  let tokens = 0, values = 0, separators = 0, previous = "";
  for (const lexeme of new Lexer().lex(text)) {
    const type = previous === CST.SCALAR ? "" : CST.tokenType(lexeme) ?? "";
    previous = lexeme;
    if (VALUE_STARTS.test(type)) values++;
    else if (SEPARATORS.test(type)) separators++;
    if (Math.max(values, separators) > MAX_VALUES) throw refuse(TOO_MANY_VALUES);
    if (++tokens > MAX_TOKENS) throw refuse(TOO_MANY_TOKENS);
    for (const token of parser.next(lexeme)) yield token;
    if (parser.stack.length > MAX_DEPTH + 2) throw refuse(TOO_DEEP);
    if (tokens % TOKENS_PER_TURN === 0) await setImmediate();
  }
  yield* parser.end();
}

function syntaxFault(detail: string): Localized {
  const said = excerpt(detail, MAX_DETAIL_LENGTH);
  return {
    en: `This is not valid YAML or JSON (${said}). Check the indentation, and quote a value that holds [ ] : or @.`,
    fr: `Ce n'est ni du YAML ni du JSON valide (${said}). Vérifiez l'indentation, et mettez entre guillemets une ` +
      "valeur qui contient [ ] : ou @.",
  };
}
