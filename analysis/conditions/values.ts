/** Literals, and the parts of a value. */
import { ITEM_SIZE } from "./limits.ts";
import { Failure, Fault } from "./meter.ts";
import { itemsOf, nameOf, type Type, unify, valuesOf, VARIABLES } from "./shapes.ts";
import { type Evaluate, literalTerm, type Term, type Value } from "./term.ts";
import { unknownName } from "./unknown_name.ts";

const LITERAL_TYPES: Record<string, Type> = { string: "string", bigint: "int", number: "double", boolean: "bool" };

const READERS: Record<keyof typeof VARIABLES, Evaluate> = {
  message: (run) => run.input.message,
  authentication: (run) => run.input.authentication,
  links: (run) => run.input.links,
  attachments: (run) => run.input.attachments,
  routing: (run) => run.input.routing,
  intents: (run) => run.input.intents,
  headers: (run) => run.headers,
  text: (run) => run.text,
  observations: (run) => run.observations,
};

const NO_SUCH_ITEM = new Failure({
  en: "it reads an item that a list or a map does not have",
  fr: "elle lit un élément absent d'une liste ou d'une table",
});

export function compileLiteral(value: Value): Term {
  const type = value === null ? "null" : LITERAL_TYPES[typeof value];
  if (!type) throw new Fault("bytes and unsigned numbers are not available");
  if (type === "int" && value > 2n ** 63n) throw new Fault("a whole number has at most 64 bits");
  return literalTerm(type, value);
}

export function compileVariable(name: string, locals: string[]): Term {
  if (!Object.hasOwn(VARIABLES, name)) throw unknownName("variable", name, [...locals, ...Object.keys(VARIABLES)]);
  const variable = name as keyof typeof VARIABLES;
  return { type: VARIABLES[variable], evaluate: READERS[variable], variable };
}

function commonType(terms: Term[]): Type {
  return terms.map(({ type }) => type).reduce(unify, "null");
}

export function compileList(items: Term[]): Term {
  const type = { list: commonType(items) };
  if (items.every((item) => "literal" in item)) return literalTerm(type, items.map(({ literal }) => literal));
  return {
    type,
    evaluate(run) {
      run.hold((items.length + 2) * ITEM_SIZE);
      return items.map(({ evaluate }) => evaluate(run));
    },
  };
}

export function compileMap(entries: Term[][]): Term {
  if (entries.some(([key]) => typeof key.literal !== "string")) throw new Fault("a map's keys must be quoted strings");
  return {
    type: { map: commonType(entries.map(([, value]) => value)) },
    evaluate(run) {
      run.hold((entries.length + 4) * 4 * ITEM_SIZE);
      return new Map(entries.map(([key, value]) => [key.literal, value.evaluate(run)]));
    },
  };
}

export function compileField(owner: Term, name: string): Term {
  const { type: shape, evaluate } = owner;
  if (valuesOf(shape)) return compileIndex(owner, literalTerm("string", name));
  if (typeof shape === "string" || !("fields" in shape)) {
    const hint = itemsOf(shape) ? ": use exists(x, ...) or size()" : "";
    throw new Fault(`${nameOf(shape)} has no field "${name}"${hint}`);
  }
  if (!Object.hasOwn(shape.fields, name)) throw unknownName("field", name, Object.keys(shape.fields));
  const type = shape.fields[name];
  if (type !== "int") return { type, evaluate: (run) => evaluate(run)?.[name] ?? null };
  return {
    type,
    evaluate(run) {
      const value = evaluate(run)?.[name];
      return Number.isFinite(value) ? BigInt(Math.trunc(value)) : null;
    },
  };
}

export function compileIndex(owner: Term, index: Term): Term {
  const isObject = typeof owner.type === "object" && "fields" in owner.type;
  if (isObject && typeof index.literal === "string") return compileField(owner, index.literal);
  const type = index.type === "int" ? itemsOf(owner.type) : index.type === "string" ? valuesOf(owner.type) : null;
  if (!type) {
    const hint = owner.variable === "headers" ? `: use headers.exists(h, h.name.lowerAscii() == "...")` : "";
    throw new Fault(`there is no ${nameOf(owner.type)}[${nameOf(index.type)}]${hint}`);
  }
  return {
    type,
    evaluate(run) {
      const all = owner.evaluate(run), key = index.evaluate(run);
      if (all === null || key === null) return null;
      if (typeof key === "string") run.read(key.length);
      const item = typeof key === "string" ? all.get(key) : all[Number(key)];
      if (item === undefined) throw NO_SUCH_ITEM;
      return item;
    },
  };
}
