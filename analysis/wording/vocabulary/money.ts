/** Payments, favours asked in someone's name, charges and refunds. */
export const MONEY_CONCEPTS = {
  bankDetails:
    `bank/banking/remittance/wire/wiring/ach/eft details/information/info/instructions/coordinates, iban, rib,
    bank account details/information/number, direct deposit, payment instructions, coordonnees/informations/references bancaires,
    domiciliation bancaire, releve identite bancaire, bankverbindung, kontodaten, datos bancarios`,
  bankAccount:
    `bank/beneficiary/receiving/checking/alternate/alternative/subsidiary account, our account/bank, compte bancaire,
    our new/old/usual/previous/main/other account/bank, notre compte/banque, notre nouveau/ancien/nouvelle compte/banque`,
  receivingAccount: `our receiving/remittance/beneficiary/collection account/bank, notre compte encaissement/reception`,
  bankWord: `bank, banking, account, deposit, rib, iban, compte, banque, bancaire`,
  change: `new, chang+, updat+, revised, amend+, different, replac+, switch+, nouveau/nouvel/nouvelle/nouveaux, modifi+,
    modification, mise/mettre/mis jour, remplac+, actualis+, neue, geandert, nuevos, nueva`,
  changedPaper: `new/updated/revised/amended invoice/quote/estimate, nouvelle/nouveau facture/devis,
    facture/devis modifiee/modifie/actualisee/actualise`,
  newOne: `new, chang+, different, another, other, alternate, alternative, nouveau/nouvel/nouvelle, autre`,
  changedBank: `changed/switched/changing/switching/moved banks, changed/switched/moved our/my bank/banking,
    moved/switched to new/different/another bank, change/changeons/changement banque/domiciliation, change etablissement bancaire,
    changement/change partenaire/etablissement/compte bancaire, our new banking partner, change in our bank/banking`,
  unchanged:
    `never/not/t change/changed, unchanged, remain same, no change, pas change, jamais, inchange/inchangee, fraud,
    if you receive/get, si vous recevez, not/never be changed, any change/email/notification, tout changement, toute demande/modification`,
  unusable:
    `audit, no longer, closed, frozen, on hold, cannot receive, not use, cloture, ferme, plus valable/actif/utiliser`,
  payElsewhere:
    `account below, following account, new/different/another/alternate account, compte suivant, compte ci dessous,
    nouveau/autre compte`,
  formerOne: `previous/old/former/usual one/account/bank/details, ancien/precedent compte/rib, anciennes coordonnees`,
  fromNow:
    `going/moving forward, from now, henceforth, all future, effective immediately, desormais, dorenavant, compter ce`,
  yourRecords: `your records/system/files, vos fichiers/registres, votre base/systeme/comptabilite`,
  ownPay: `my pay/paycheck/paycheque/salary/wages/payroll/direct/dd, my next pay/paycheck/salary, next payroll,
    mon salaire, ma paie/paye, mes salaires, mon/ma prochain/prochaine salaire/paie`,
  redirect: `new, chang+, updat+, switch+, different, another, nouveau/nouvel/nouvelle, modifi+, autre, jour`,
  pay: `pay, paid, payment, remit, remittance, wire, settle, transfer, invoice, payer/payez, paiement, regl~, reglement,
    virement, versement, verser, acquitt~, regularis~, facture, zahlung, pago, pagar`,
  transfer: `wire, bank transfer, process/make/initiate/arrange/release/send payment/transfer, urgent payment/transfer,
    transfer eur/#/funds, virement, effectuer/faire paiement/reglement, proceder au paiement/reglement, uberweisung`,
  openInvoices:
    `aging/ageing report, open/outstanding/unpaid invoices/receivables/payments, accounts receivable, balance agee,
    factures impayees/ouvertes/echues, factures en attente/cours, factures non reglees, encours client`,
  overdue: `overdue, past due, outstanding, unpaid, impaye/impayee, en retard/souffrance`,
  giftCard:
    `gift card/voucher/certificate, giftcard, itunes/steam/prepaid/play/apple/amazon card/voucher, voucher, razer gold,
    itunes/steam/play/apple/amazon e card/voucher/gift, egift,
    carte/cheque/bon cadeau/cadeaux, carte prepayee/itunes/steam/google/apple, coupon/recharge/ticket pcs, transcash, neosurf,
    paysafecard, gutscheinkarten, tarjetas regalo`,
  buy: `buy~, purchas~, get, pick up, grab, order, achet~, achat, prendre/prends, procur~, kaufen, comprar`,
  surprise:
    `surprise/reward staff/team/employees/some/our/few, surprise pour/aux, recompenser equipe/employes/personnel`,
  sendCodes: `scratch~, gratt~, send/email/text me/us codes/pins/pictures/photos/numbers, send/email/text codes/pins,
    photo/picture codes/back/cards/dos, envoie/envoyez/transmets/transmettez moi codes/photo, m/me envoyer/transmettre codes`,
  shop:
    `would you like, shop now, checkout, redeem, to win, chance, discount, free shipping, terms apply, survey, gagner, boutique, promo`,
  secret:
    `keep this/it confidential/between/quiet/private/secret/discreet, keep this/it strictly/to, between us, discretion,
    discreet, discreetly, not/t tell/discuss/mention, strictly confidential matter/transaction/operation, entre nous,
    confidential matter/transaction/acquisition/task/project/deal, en parle/parlez/parler personne/pas, discret/discrete,
    discretement, rester/reste/demeurer confidentiel/confidentielle/strictement, operation/dossier confidentielle/confidentiel`,
  party: `surprise party, birthday party/surprise, fete/anniversaire/soiree surprise`,
  cannotTalk:
    `t/cannot/not talk/speak, t/cannot/not take calls, not/t call me, unable to talk/speak, am/m in meeting/conference,
    m/am currently/heading/stuck in/into meeting, email only, only by/via email, suis en reunion, suis actuellement en reunion,
    peux pas parler/telephoner, m appelle/appelez pas, injoignable, pas joignable, uniquement par mail/email/courriel`,
  atDesk:
    `at your desk, are you available/around/free/there/busy, are you in office, you have/got moment/minute/sec/second,
    got minute/moment, es/etes tu/vous disponible/dispo/au/joignable, tu/vous es/etes disponible/dispo,
    as/avez/aurais/auriez tu/vous moment/minute/instant, know if/when you are/re available/free`,
  laterDay: `next week/month, weekend, week end, saturday, sunday, interview, lunch, dinner, semaine prochaine,
    mois prochain, samedi, dimanche, entretien, dejeuner, diner`,
  favour:
    `quick/small favour/favor/task, need/me/ask favour/favor, need your help/assistance, something for me, run errand,
    petit service, rendre service, besoin ton/votre aide, demander service, confier tache/mission`,
  yourMobile: `your mobile/cell/whatsapp/cellphone, your personal/direct/phone number/cell/mobile/phone,
    ton/votre numero/portable/whatsapp`,
  charge:
    `charg+, debit+, renew+, renewal, order, purchas+, subscription, invoice, transaction, payment, billed, membership,
    deducted, prelev+, renouvel+, renouvellement, commande, achat, abonnement, factur+, paiement`,
  call:
    `call~, dial, phone/ring us, helpline, hotline, toll free, reach us/out/our, contact us/our/support/billing, speak to/with,
    appel~, appelle, compos~, telephonez, contactez/contacter/joindre, anrufen, llame`,
  callMe: `call/calling me, m appeler, me rappeler/joindre/contacter, appelez/appelle/contactez moi`,
  dispute:
    `cancel, cancellation, disput~, refund, revers~, stop this/charge/payment/renewal, annul~, annulation, contest~,
    remboursement, opposition, resilier, stornieren, cancelar`,
  refundDesk:
    `refund/cancellation/cancelation/dispute desk/department/team/line/helpline, service annulation/remboursement`,
  selfService:
    `cancel anytime, cancel at any, orders/settings page, account settings, return item, tout moment, retractation`,
  notYou:
    `not/t authorize/authorise/authorized/authorised/make/place/recognize/recognise/approve/initiate, wasn/not t/you you,
    not you, not made/done by, unauthorized/unauthorised, pas origine/autorise/effectue/reconnu, reconnaissez pas,
    didn t want/order/buy, did not want/order/buy, pas commande/demande`,
  questions: `question, enquiries/inquiries, more information, renseignement`,
  booking: `reservation, appointment, booking, rendez vous, hotel, flight, reschedule, sejour`,
  fee:
    `fee/fees, customs, duty, duties, postage, surcharge, shipping cost/charge, frais, douane, affranchissement, taxe, zoll`,
  smallFee:
    `small/redelivery/customs/clearance/handling fee/charge, frais douane/reexpedition/dedouanement, droits douane`,
  parcel: `parcel, package, shipment, delivery, courier, colis, livraison, envoi, livreur, paket, sendung, paquete`,
  undelivered:
    `could/couldn not/t, unable, failed, unsuccessful, missed, incomplete, incorrect, invalid, held, on hold, returned,
    suspended, attempted, pas pu, echec, echoue, bloque, en attente, absent/absence, erronee, incorrecte, retenu, rentrait pas`,
  fix:
    `reschedul~, schedule, redeliver/redelivery, confirm~, updat~, pay, arrange, correct, reprogramm~, planifi~, regl~,
    choisir/choisissez, mettre/mettez jour, complet~, nouvelle livraison`,
  dues:
    `toll balance/charge/invoice/violation/fee/road, unpaid/outstanding toll/fine, parking/traffic/speeding fine/ticket/violation,
    penalty charge/notice, road/vehicle tax, tv licence, amende, contravention, peage, forfait post stationnement`,
  unpaid:
    `unpaid, outstanding, overdue, owe, due, impaye/impayee, retard, majoration, majoree, non regle/reglee/paye/payee`,
  officialCard: `carte vitale, vignette, crit air, health/insurance/medicare card, carte grise`,
  renew: `renew+, expir+, new, order, renouvel+, renouvellement, nouvelle, command~, jour, obtenir, obligatoire`,
  refund: `refund, rebate, reimbursement, overpayment, overpaid, overcharged, tax credit/return, relief/support payment,
    remboursement, trop percu, credit impot, cheque energie, indemnite, ruckerstattung, reembolso`,
  claim:
    `claim~, eligible, entitled, owed, pending, to receive, awaiting, unclaimed, reclam~, recevoir, benefici~, en attente,
    percevoir, votre faveur, droit, recuper~, obtenir`,
  authority:
    `tax, irs, hmrc, government, medicare, impot, fiscal/fiscale, ameli, assurance maladie, caf, urssaf, dgfip`,
};
