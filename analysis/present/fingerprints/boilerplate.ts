/** Sentences that gateways, lawyers and mail programs add to any message. The cues are folded, as `foldText` does. */

function cues(list: string): RegExp {
  return new RegExp(`\\b(?:${list.trim().split(/\s*[,\n]\s*/).join("|")})`);
}

/** It can stand anywhere, and the message goes on after it. */
export const BANNER = cues(String.raw`
  external (?:e-?mail|sender|message|source), outside (?:of )?(?:the|your|our), is external, often get e-?mail
  why this is important, (?:recogni[sz]e|know|trust) the sender, content is safe, not click (?:on )?(?:any )?links
  in (?:a|your) (?:web )?browser, sent from my, get outlook for
  (?:expediteur|message|e-?mail|courriel) externe, l'exterieur de, ne cliquez (?:pas )?sur (?:les|aucun|des)
  connaiss?\w+ l'expediteur, pas souvent d, pourquoi c'est important, envoye (?:de|depuis) mon
  externe[nrm]? (?:absender|e-?mail|afzender), ausserhalb (?:der|ihrer|des|unserer), absender (?:nicht )?kennen
  nicht auf links, nicht (?:oft|haufig) e-?mails, warum dies wichtig, von meinem \w+ gesendet
  (?:remitente|remetente|correo|e-?mail) externo, (?:fuera|fora) d[ea] (?:la |su |sua )?(?:organiza|empresa)
  no haga clic en, nao clique em, no suele recibir, nao costuma receber, enviado d\w+ (?:mi|meu)\b
  (?:mittente|e-?mail|messaggio) estern, esterno dell, non (?:fare clic|cliccare) su, non ricevi spesso, inviato da(?:l mio)? i
  buiten (?:de|uw|je|onze) organisatie, klik niet op, afzender (?:kent|vertrouwt|herkent), niet vaak e-?mail
  verzonden vanaf mijn
`);

/** Nothing of the message follows it. */
export const FOOTER = cues(String.raw`
  (?:intended|named) (?:recipient|addressee), intended (?:solely|only), received this \S+ in error, and any (?:attachments|files)
  and its attachments, privileged, rights reserved, unsubscribe, before printing, privacy (?:notice|policy|statement)
  you (?:are receiving|received) this, (?:message|e-?mail) was sent (?:to|automatically), not reply to this, for viruses
  registered (?:office|in england), (?:views|opinions) (?:expressed|given)
  droits reserves, desinscri, desabonn, avant d'imprimer, vous recevez ce, droit d'acces, et (?:ses|toutes les) pieces jointes
  ce \S+ par erreur, envoye automatiquement, ne pas (?:y )?repondre
  rechte vorbehalten, vertrauliche (?:und|information), irrtumlich erhalten, sie erhalten diese, automatisch (?:erstellt|generiert)
  derechos reservados, darse de baja, antes de imprimir, exclusivamente a su destinatario, este \S+ por (?:error|engano)
  direitos reservados, diritti riservati, prima di stampare, quest[oa] \S+ per errore, disiscri
  rechten voorbehouden, uitsluitend bestemd, u ontvangt deze, uitschrijven
`);
