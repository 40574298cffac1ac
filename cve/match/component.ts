/** A piece of software that someone runs, as read from a CPE, a package URL or plain names. */
export interface Component {
  /** As written, not yet normalised. */
  vendor: string | null;
  product: string;
  /** With CPE's update field joined on. Null when none was given. */
  version: string | null;
  /** A CPE names its product exactly. A package's name, or a person's word for it, may only resemble one. */
  form: "cpe" | "purl" | "name";
  /** Of a package URL: its type, such as `npm`, and its namespace, such as `org.apache.logging.log4j`. */
  ecosystem?: string;
  namespace?: string;
}
