import { PackageURL } from "packageurl-js";
import type { Component } from "./component.ts";

const DISTRIBUTION = /^(?:deb|rpm|apk|alpm)$/;

/** Reads a package URL. Null when it is none. */
export function readPurl(text: string): Component | null {
  try {
    const { type, namespace, name, version } = PackageURL.fromString(text.trim());
    const upstream = version && DISTRIBUTION.test(type) ? upstreamOf(version) : version;
    return { vendor: null, product: name, version: upstream || null, form: "purl", ecosystem: type, namespace };
  } catch {
    return null;
  }
}

/** `1:3.0.7-2ubuntu1` packages 3.0.7: the epoch and the revision are the distribution's. */
function upstreamOf(version: string): string {
  return version.replace(/^\d+:/, "").replace(/-[^-]*$/, "");
}
