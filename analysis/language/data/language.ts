/** The words of one language that rules need beside the model. Each field is a list between commas or line ends. */
export interface Language {
  /** Departments and systems that a sender can claim to be. This and the next three are single folded words. */
  roles: string;
  /** Those of a manager. */
  titles: string;
  /** Words that go with any organisation's name without naming another. */
  fillers: string;
  /** Words that make a domain name sound like a place to sign in, pay or fetch something. */
  baits: string;
  /** How the text of a footer's link starts a word, folded. */
  footer: string;
  /** The marks before a subject. */
  reply: string;
  forward: string;
  /** The names of quoted header lines, as Outlook, Gmail, Apple Mail and Thunderbird write them. */
  author: string;
  date: string;
  to: string;
  cc: string;
  replyTo: string;
  subject: string;
  otherHeaders: string;
  /** What the line above a forwarded message calls it. */
  banner: string;
  /** Between the two mailboxes of Outlook's From line. */
  onBehalf: string;
  /** How each month's name starts, folded, in order. */
  months: string;
  /** The verb of a line such as "On Monday, Al wrote:". */
  wrote: string;
  /** For "the password of the file is …". */
  password: string;
  file: string;
  is: string;
}
