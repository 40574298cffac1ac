export { NO_ADDRESS } from "./addresses.ts";
export { HeaderBlock } from "./header_block.ts";
export { decodeWords, displayText } from "./header_text.ts";
export { parseMessage } from "./parse.ts";
export { unwrapSavedFile } from "./saved_forms.ts";
export type { Envelope, Message, MessageFile } from "./types.ts";
