/** The STIX and MISP schemas, with their formats, and what the two standards ask beyond them. */
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import type { MispEvent, StixBundle } from "../../analysis/contract.ts";
import { filesUnder } from "../../cli/evaluation/samples.ts";

/** Each method returns the faults that it finds. */
export class ExportSchemas {
  // The published patterns have escapes that Unicode mode refuses.
  #ajv = new Ajv2020({ strict: false, unicodeRegExp: false, inlineRefs: false });
  #idsByType = new Map<string, string>();
  #mispTypes: Record<string, string[]>;

  constructor(folder: string) {
    const read = (path: string) => JSON.parse(Deno.readTextFileSync(path));
    formats.default(this.#ajv);
    // ajv-formats lacks it. The exports write hosts in ASCII, where the two are one.
    this.#ajv.addFormat("idn-hostname", formats.default.get("hostname"));
    for (const schema of filesUnder(join(folder, "stix")).map(read)) {
      this.#ajv.addSchema(schema);
      this.#idsByType.set(/([\w-]+)\.json$/.exec(schema.$id)![1], schema.$id);
    }
    // Draft 4, of which it uses nothing that later drafts changed.
    const { defs, type, properties, required } = read(join(folder, "misp-event.json"));
    this.#ajv.addSchema({ defs, type, properties, required }, "misp");
    this.#mispTypes = read(join(folder, "misp-types.json")).result.category_type_mappings;
  }

  #faults(schema: string, value: unknown): string[] {
    return this.#ajv.validate(schema, value) ? [] : [`${this.#ajv.errorsText()} in ${JSON.stringify(value)}`];
  }

  /** Each object goes to the schema of its type: the bundle's own tries every one, and cannot say what is wrong. */
  stix({ objects = [], ...envelope }: StixBundle): string[] {
    const ids = new Set(objects.map(({ id }) => id));
    return [
      ...this.#faults(this.#idsByType.get("bundle")!, envelope),
      ...ids.size < objects.length ? ["an id is used twice"] : [],
      ...objects.flatMap((object) => {
        const type = object.type.startsWith("x-") ? "cyber-observable-core" : object.type;
        const parts = (object.body_multipart ?? []) as object[];
        const references = [object, ...parts].flatMap(Object.entries).flatMap(([key, id]) =>
          /_refs?$/.test(key) ? id : []
        );
        return [
          ...this.#faults(this.#idsByType.get(type)!, object),
          ...references.filter((id) => !ids.has(id)).map((id) => `${id} is not in the bundle`),
        ];
      }),
    ];
  }

  misp(event: MispEvent): string[] {
    return [
      ...this.#faults("misp", event),
      ...event.Event.Attribute.flatMap(({ category, type, value }) => [
        ...this.#mispTypes[category]?.includes(type) ? [] : [`"${category}" has no type ${type}`],
        ...!value.trim() || /[\r\n]/.test(value) ? [`an empty or broken ${type}`] : [],
      ]),
    ];
  }
}
