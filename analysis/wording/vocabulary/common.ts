/** Concepts that many families use. `CONCEPTS` describes the notation. */
export const COMMON_CONCEPTS = {
  advice: `never ask+/request+/share/give/disclose/send/call/reveal, not ask you/for, beware, be wary/vigilant/aware,
    demand+/communiqu+/partag+/divulgu+/donn+/transmett+/demanderon jamais, jamais demande/demandes, mefiez, soyez vigilant,
    intended recipient/solely/only, received this email/message/communication in error, recu ce message/courriel par erreur,
    originated/came from outside, external sender, unless you recognize/recognise/know/trust, expediteur externe,
    provient exterieur, not click links/on/any, not open attachments, cliquez pas sur liens/lien,
    fraudster, scammer, escroc, fraudeur, hameconnage, phishing attempt/email/scam/awareness`,
  not: `not, never, t, dont, jamais, pas, ne, nobody`,
  noAction: `no action/further is/needed/required/action, aucune action/demarche n/requise/necessaire, rien faire`,
  please:
    `please, kindly, must, need/have/required/asked to, veuillez, merci, priere, devez, dois, invitons, prions, bitte`,
  askYou:
    `can/could/would/will you, i/we need/want you, i d/would like you, need you to, i need, help me, for me, kindly,
    are you able, peux/pourrais tu, pouvez/pourriez vous, j ai/aurais besoin, pour moi, faut/faudrait que, je voudrais,
    tu peux/pourrais, je compte sur, j aimerais, je vous/te demande/prie, please buy/get/purchase/pick, merci acheter`,
  your: `your, votre, vos, ton, ta, tes, ihr, ihre, su`,
  // Any number is tagged; those that start no phone number are then dropped.
  phone: `#, ######`,
  send:
    `send~, forward, provide, reply, email/text/give/drop/mail me, share, submit, let me have, fill, confirm, resend,
    envoy~, envoie, renvoy~, transmettre/transmettez/transmets, communiqu~, fournir/fournissez, donn~, adressez/adresser,
    repondez, parvenir, laisse/laissez moi`,
  view:
    `view~, open~, see, read, review~, download~, access, listen, play, preview, check, find, retrieve, refer, print,
    consult~, ouvrir/ouvrez/ouvre, voir, lire/lisez, telecharg~, acced~, ecout~, visualis~, trouver/trouverez, affich~`,
  soon:
    `today, now, asap, immediately, urgent, urgently, right away, soon as possible, this morning/afternoon, same day,
    before/by noon/close/end/cutoff/eod, within #, aujourd hui, immediatement, urgence, ce matin/jour, cet apres, rapidement,
    plus vite/brefs, sans delai, sous #, avant midi/#, que possible, maintenant`,
  pressure: `urgent/urgently/urgence/dringend/urgente, immediately/immediatement/sofort, immediate action/attention,
    within/sous/dans # hours/hrs/h/heures/days/jours, sous #, action required/requise/needed, asap, act now, right away,
    final/last notice/warning/reminder, dernier rappel/avertissement/avis, derniere relance, sans delai, plus brefs/vite,
    expires/expire today/tomorrow/aujourd/demain, failure to, faute quoi, sans action/reponse, passe ce delai, sous peine,
    be suspended/closed/deleted/terminated/disabled/deactivated/locked/blocked, permanently deleted/lost/closed,
    sera/seront suspendu/supprime/bloque/desactive/ferme/resilie, legal action, avoid suspension/interruption/penalties`,
};
