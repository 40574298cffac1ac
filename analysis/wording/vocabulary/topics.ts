/** Broad topics, as folded words in English and French. `*` ends a stem of at least four letters; `_` joins two words. */
export const TOPICS = {
  account:
    `account* compte comptes password* passcode de_passe mailbox* messagerie* boite* inbox webmail email emails mail
    mails courriel* quota storage stockage login* identifiant* credential* mfa 2fa authenticat* authentifi* session* access acces
    subscription* abonnement* membership card carte profil* page wallet* portefeuille domain* licen* vpn service services
    payment* paiement* prelevement* billing ligne device* appareil* espace messages`,
  trouble:
    `expir* suspen* lock* unlock* bloqu* deblo* block* restrict* restrein* limited disabl* desactiv* deactivat* close*
    closure clotur* ferme* delet* supprim* suppression remov* unpublish* stop* laps* terminat* resili* fail* echec echou*
    declin* refus* reject* rejet* hold held retenu* quarant* full plein* satur* unusual inhabit* suspect* suspic* interromp*
    interrupt* lose lost perd* perte frozen gele* inacti* pending attente compromis* coupure pause* undeliver* violat* retire*`,
  verify:
    `verif* confirm* valid* revalid* update* a_jour renew* renouv* reactiv* activat* active* restor* retabl* secure
    securis* keep conserv* migrat* migre* upgrad* approve accept* release liber* regularis* appeal reset reinitial* enrol*
    synchro* sync* renseign* saisi* enter re_enter provide`,
  signIn:
    `sign_in signing_in log_in log_on work_login your_login authenticate connectez connecte_toi connecter connexion identifiez
    identifie_toi identifier authentifiez vos_identifiants your_credentials work_account work_email your_password votre_mot`,
  document:
    `document* doc docs file files fichier* dossier* pdf xlsx docx invoice* facture* fax voicemail* voice vocal* scan*
    numeris* contrat* contract* agreement* statement* releve* remittance devis proposal message recording envelope
    enveloppe folder call appel courrier pli lettre letter`,
  view: `view* open ouvr* consult* voir lire read review* sign signe* signature download* telecharg* listen ecout* play
    share* partag* available disponible* ready await* waiting attend retriev* recuper* accede* access`,
  pay:
    `pay pays paid paying payment* paye* paie* regle* wire* transfer* virement* virer virez settle* remit* acompte deposit*
    verse* balance solde* funds fonds acquitt*`,
  bank:
    `bank banks banking bancaire* banque* iban rib swift bic routing sort_code factoring affactur* domiciliation coordonnees remittance`,
  change: `new nouveau* nouvel* chang* updated modifi* ancien* old former previous clos closed ferme different autre
    another alternat* switch* moved desormais going_forward now_on no_longer plutot audit* instead`,
  former: `ancien* old former previous clos closed cloture no_longer instead plutot audit* frozen fusion* merger`,
  self: `i my me je j mon ma mes`,
  salary: `salary salaries salaire* payroll paycheck* paycheque wage* paie payslip* direct_deposit bonus* prime primes
    benefits mutuelle handbook conges leave pension retraite remunerat* compensation policy reglement_interieur appraisal`,
  call: `call calling ring phone* dial appel* contact* joindre joign* telephon* helpline hotline compose* reach`,
  undo: `cancel* annul* refund* rembours* disput* contest* opposition unauthori* not_you recogni* reconnai* authori*
    autoris* l_origine resili* stop reverse did_not didn_t fraud*`,
  charge: `order* command* renew* renouvel* reconduit* subscription* abonnement* charge* debit* prelev* purchas* achat*
    invoice* factur* billed transaction* payment* paiement* infect* virus`,
  threat:
    `video* camera* webcam* film* record* enregistr* footage publish* publi* divulg* leak* contacts proches hack* pirat*
    stolen vole* intim* adult* porn* browsing expos* malware spyware trojan exfiltr* ddos`,
  coin: `bitcoin* btc monero xmr usdt ethereum crypto*`,
  fortune: `million* milliard*`,
  story: `inherit* herit* widow* veuve veuf deceased deced* defunt* malade* cancer* orphan* orphel* charit* donat* don
    beneficia* lottery loterie of_kin unclaimed dormant testament legu* legs confier consignment late_husband late_client
    grant jackpot barrister`,
  parcel:
    `parcel* package* colis shipment* deliver* livraison* relivr* redeliver* customs douan* toll* peage* fine fines
    amende* contravention* penalt* majorat* parking stationnement vignette vitale tax taxe* impot* duty`,
  refund: `refund* rembours* rebate overpa* trop_percu restitu* credit indemni* aide prime cheque owed`,
  legal:
    `copyright* trademark* infring* contrefa* d_auteur summons convocation court tribunal lawsuit plainte poursuite*
    police gendarmerie judiciaire procureur en_demeure huissier bailiff subpoena sue appeal warrant mandat enquete assign* violation* breach*`,
  hush:
    `confidential* confidentiel* discre* quiet* secret* between_us entre_nous a_personne no_one nobody meeting* reunion*
    deplacement travelling traveling injoignable unreachable m_appeler call_me mail_uniquement email_only boarding`,
  giftCard: `gift_card gift_cards carte_cadeau cartes_cadeaux cartes_cadeau voucher* transcash pcs neosurf itunes steam
    prepaid prepaye* paysafe* recharge* coupon*`,
  prepaid: `transcash neosurf paysafe* toneo`,
  buy: `buy purchas* pick_up get grab achet* prendre procur* codes scratch gratt*`,
  code: `code codes`,
  draft:
    `preview* staging deploy* prototyp* maquette* mockup* wirefram* demo branch redesign* refonte apercu portfolio`,
  enter: `enter type paste input saisi* entre* tape* renseign*`,
} as const;

export type Topic = keyof typeof TOPICS;
