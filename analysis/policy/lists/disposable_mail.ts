import { wordSet } from "./word_set.ts";

/** Throwaway mailbox services. */
export const DISPOSABLE_MAIL = wordSet(`
  10minutemail.com 10minutemail.net 1secmail.com 1secmail.net 1secmail.org armyspy.com cuvox.de dayrep.com
  discard.email dispostable.com dropmail.me einrot.com emailfake.com emailondeck.com fakeinbox.com fleckens.hu
  getnada.com grr.la guerrillamail.biz guerrillamail.com guerrillamail.de guerrillamail.info guerrillamail.net
  guerrillamail.org guerrillamailblock.com gustr.com inboxkitten.com jetable.org jourrapide.com mailcatch.com
  maildrop.cc mailinator.com mailinator.net mailnesia.com mailsac.com mintemail.com moakt.com mohmal.com mytemp.email
  pokemail.net rhyta.com sharklasers.com spam4.me superrito.com teleworm.us temp-mail.io temp-mail.org tempmail.com
  tempmail.plus tempmailo.com tempr.email throwawaymail.com trashmail.com trashmail.de trashmail.me trashmail.net
  wegwerfmail.de yopmail.com yopmail.fr yopmail.net
`);
