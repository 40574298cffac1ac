import type { Language } from "./language.ts";

export const FR: Language = {
  roles: `
    administrateur, alerte, alertes, assistance, compta, comptabilite, compte, conformite, direction, drh
    facturation, financiere, humaines, informatique, juridique, messagerie, paie, portail, recouvrement, ressources
    rh, securite, serveur, systeme, technique
  `,
  titles: "daf, dg, dir, directeur, directrice, gerant, gerante, maire, pdg, presidence, presidente",
  fillers: `
    abonnement, automatique, banque, carte, clientele, clients, colis, d, de, departement, des, du, en, equipe
    espace, et, fr, france, gouv, groupe, infos, l, la, le, les, ligne, livraison, mon, ne, officiel, paiement, pas
    relation, remboursement, repondre, sa, sas, suivi, vocale, votre
  `,
  baits: `
    acces, actualisation, adherent, adherents, amende, amendes, assure, authentification, avis, compte, connexion
    contravention, dossier, dossiers, espace, facturation, facture, factures, maj, messagerie, paiement, partage
    portail, reglement, regularisation, remboursement, renouvellement, securise, securite, suivi
  `,
  footer: "desabonn, desinscri, confidentialite, mentions legales, navigateur, version en ligne, ne plus recevoir",
  reply: "rép",
  forward: "tr",
  author: "de, expéditeur",
  date: "envoyé, date",
  to: "à, pour, destinataire",
  cc: "cc, copie à",
  replyTo: "répondre à",
  subject: "objet, sujet",
  otherHeaders: "importance, pièces jointes, organisation",
  banner: "message transféré, message réexpédié, courriel transféré",
  onBehalf: "de la part de, au nom de",
  months: "janv, fev, mars, avr, mai, juin, juil, aou, sep, oct, nov, dec",
  wrote: "a écrit",
  password: "mot de passe, mdp",
  file: "fichier, joint",
  is: "est",
};
