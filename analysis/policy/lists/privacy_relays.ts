import { wordSet } from "./word_set.ts";

/** Alias services that forward to a lasting mailbox. */
export const PRIVACY_RELAYS = wordSet(`
  33mail.com addy.io aleeas.com anonaddy.com anonaddy.me duck.com mozmail.com passinbox.com passmail.com passmail.net
  privaterelay.appleid.com relay.firefox.com simplelogin.co simplelogin.com simplelogin.fr simplelogin.io slmail.me
`);
