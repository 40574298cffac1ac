/** Threats, and offers too good to be true. */
export const SCAM_CONCEPTS = {
  infected: `is/been/was/are infected, virus/malware/trojan/spyware/threats detected/found/detecte, infecte/infectee,
    detected/found/detecte virus/malware/trojan/spyware, computer/pc/ordinateur is/has/est/ete locked/blocked/bloque`,
  clean: `no, aucun, not`,
  thanks: `thanks to, thank you for your support/gift/donation, we raised, tax deductible, grace vous/votre/vos`,
  legalStep:
    `summons, subpoena, lawsuit, cease and desist, legal action/proceedings, mise en demeure, huissier, mandat arret`,
  compromised: `hacked, compromised, hacker, security breach, pirate/piratee, piratage, compromis`,
  callSupport: `call support/technician/microsoft/apple/immediately/now, call our support/technician/security/helpline,
    appelez support/technicien/immediatement/assistance, appelez notre/nos support/technicien/assistance`,
  intruder:
    `i hacked/recorded/installed/infected/gained/filmed, i have/ve hacked/recorded/installed/access/gained/filmed/full,
    we hacked/breached/stole/encrypted, we have/ve hacked/breached/stolen/encrypted/downloaded/exfiltrated, am hacker,
    my malware/trojan/spyware/virus, j ai pirate/filme/installe/acces/infecte, vous/t ai filme, mon virus/logiciel/malware,
    nous avons pirate/vole/chiffre/exfiltre, suis hacker/pirate`,
  compromising:
    `webcam, masturbat+, porn/porno, pornographic/pornographique, adult site/website/content/video, intimate, intime,
    compromising, compromettant/compromettante, embarrassing, nude, naked, pour adultes, your secret, dirty, infidelity,
    video/recording/footage you, stolen data, your camera, votre camera`,
  expose:
    `all your contacts/friends/colleagues, to your contacts/friends/family/colleagues/wife/relatives, leak+, expos~,
    will/ll publish/release/post/sell, be published/released/sold, made/go public, vos/tes contacts/proches/amis/collegues,
    votre/ta famille, publierai/publierons/diffuserai/enverrai, divulgu+, diffus+, seront publiees`,
  holdsMaterial:
    `i have video/recording/footage/photos/proof, i know what/your/about, j ai video/photos/preuves, je sais tout/ce`,
  deleteIt:
    `i delete/erase/destroy, will/ll delete/erase/destroy, supprimerai/effacerai/detruirai, je supprime, j efface`,
  harm: `kill/hurt/harm you, hitman, bomb in, hired/paid to kill, vous/te tuer, tueur gages, will/ll ddos`,
  ransom:
    `bitcoin, btc, monero, xmr, usdt, litecoin, ransom, rancon, cryptocurrency, cryptomonnaie, pay me/us, my silence/wallet,
    send/transfer me eur/#, payez/paie moi, mon silence/portefeuille`,
  windfall:
    `inheritance, next kin, beneficiary, lottery, late client/husband/father, deceased, unclaimed, dormant, donat+,
    compensation fund, consignment, bequeath+, estate late, heritage, heritier, beneficiaire, loterie, defunt, decede, don,
    legu+, succession, feu mon, jackpot, powerball, erbschaft, spende, herencia`,
  fortune: `million eur/usd/dollars/euros/pounds/gbp/united/us, eur/usd/gbp # million/m, eur/usd/gbp # # million/m,
    million one/two/three/four/five/six/seven/eight/nine, millones/millionen, # # # eur/usd/euros/dollars/gbp, eur/usd/gbp # # #, ###### eur/usd/euros/dollars,
    eur/usd/gbp ######, huge/large sum, fortune, gold bars,
    importante/grosse somme, lingots`,
  approach:
    `contact me/my, get back to me, reply me/for/with, write me, your full name/names, my client/late/lawyer, barrister,
    chosen/selected you, been chosen/selected, to you, claims agent, your share/assistance/cooperation, same surname/last,
    contactez/repondez/ecrivez moi, me contacter/repondre, mon client/notaire/avocat/defunt, vous choisi/leguer, meme nom`,
  proposal: `business proposal/proposition, am bank/banker, mutual benefit, proposition affaires, suis banquier`,
  moveFunds:
    `transfer/move/repatriate funds/money/sum, transfer/move these/this funds/money/sum, into your account/country,
    foreign/trustworthy/reliable partner, transferer fonds/somme/ces/cette, dans votre pays, sur votre compte`,
  scamStory:
    `next kin, barrister, my late husband/client/father, am widow/dying, diplomatic courier/agent, trunk box, atm card worth,
    suis veuve/mourante, mon defunt mari/client/pere, phase terminale, months to live, your email won, your email has/address won`,
  won:
    `you won, you have/ve won, winner, been selected/chosen, congratulation, lucky, avez/as gagne/remporte, gagnant/gagnante,
    ete selectionne/selectionnee/choisi/tire, felicitation, gewonnen, ganado`,
  reward:
    `prize, reward, gift, free, voucher, iphone, jackpot, lottery, giveaway, draw, cash, cadeau, lot, prix, recompense,
    gratuit/gratuitement, bon achat, tirage, gewinn, premio`,
  claimPrize: `claim~, reclam~, recuper~`,
  easyWork:
    `work/working from home, part time, remote job/position/work, no experience, simple/easy/online tasks, spare time,
    minutes/hours per/daily, mystery/secret shopper, personal assistant, travail/travaillez domicile, temps partiel/libre,
    sans/aucune experience, taches simples, client mystere, depuis chez, complement revenu`,
  muleWork:
    `receive/process payments/funds/packages/parcels, reship+, payment/financial agent, recevoir fonds/colis/paiements`,
  earn:
    `earn~, per day/week/hour, daily/weekly pay/salary/income, # weekly/daily, commission, gagn~, par jour/semaine, remuner+`,
  sureReturn:
    `guaranteed, risk free, no/zero risk, double/triple your, passive income, daily profit/return, garanti/garantie,
    sans risque, doubl~ votre, revenu passif`,
  investing:
    `invest+, investment, trading, profit, yield, crypto, bitcoin, token, forex, investir/investissez/investissement,
    rendement, placement, livret, jeton`,
  airdrop: `airdrop, token allocation/distribution/giveaway, free tokens/btc/eth/nft`,
  legal:
    `summons, subpoena, lawsuit, court, warrant, police, interpol, europol, copyright, cease and desist, formal notice,
    legal action/proceedings/notice, prosecution, bailiff, convocation, gendarmerie, tribunal, mise en demeure, huissier,
    poursuite, mandat arret, droits auteur, plainte, procedure judiciaire, commissaire justice`,
  accused:
    `against you/your, infring+, violation, to appear, arrest, accused, offence/offense, illegal, failure to, unauthorized use,
    votre encontre, contre vous, infraction, comparaitre, arrestation, pedopornographie, contrefacon, accus+, illicite`,
  seed:
    `seed/recovery/secret/mnemonic/backup phrase/words, # word phrase/seed/recovery, # words/mots, phrase recuperation/secrete`,
  disclose:
    `enter~, confirm~, verify, provide, submit, validat~, type, import, saisir/saisissez, entrez/entrer, verifi~, renseign~`,
  wallet: `wallet, portefeuille`,
  linkWallet:
    `connect~, reconnect~, validat~, verify, sync, synchroniz~, link, migrat~, restor~, valid~, verifi~, synchronis~`,
  crypto:
    `crypto, token, airdrop, nft, asset, blockchain, ledger, metamask, trezor, eth, bitcoin, funds, defi, actif, jeton, fonds`,
};
