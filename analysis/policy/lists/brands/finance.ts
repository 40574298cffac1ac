import { brandTable } from "./brand.ts";

/** Banks, cards, payments, brokers and crypto. */
export const FINANCE = brandTable(`
  PayPal | paypal | paypal.com,fr,de,co.uk,ca,be,ch,es,it,nl,com.au,me paypalobjects.com paypal-communication.com
    paypal-corp.com paypalcredit.com;
  ?Stripe | stripe | stripe.com;
  ?Square | squareup | squareup.com square.com;
  Venmo | venmo | venmo.com;
  Zelle | zellepay | zellepay.com zelle.com;
  Cash App | cashapp | cash.app square.com squareup.com;
  ?Wise, TransferWise | transferwise | wise.com transferwise.com;
  Revolut | revolut | revolut.com,me;
  Klarna | klarna | klarna.com,de,se,co.uk,fr;
  Western Union | westernunion | westernunion.com wu.com;
  Payoneer | payoneer | payoneer.com;
  SumUp | sumup | sumup.com,fr;
  Interac | interac | interac.ca;
  TWINT | twint | twint.ch;
  ?Visa | | visa.com,fr,co.uk,ca,de;
  Mastercard | mastercard | mastercard.com,fr,co.uk,us,de;
  American Express, Amex | americanexpress | americanexpress.com,fr,co.uk,ca,de aexp.com aexp-static.com amex.com;
  ?Discover, Discover Card | discovercard | discover.com discovercard.com;
  ?Chase, Chase Bank, JPMorgan Chase, JPMorgan | chase jpmorgan | chase.com,co.uk jpmorgan.com jpmchase.com
    jpmorganchase.com;
  Bank of America, BofA | bankofamerica | bankofamerica.com bofa.com ml.com;
  Wells Fargo | wellsfargo | wellsfargo.com wf.com wellsfargoemail.com;
  Citibank, Citi | citibank | citi.com citibank.com citigroup.com;
  Capital One | capitalone | capitalone.com,ca,co.uk;
  U.S. Bank, US Bank | usbank | usbank.com;
  PNC Bank | pncbank | pnc.com pncbank.com;
  Truist | truist | truist.com;
  USAA | usaa | usaa.com;
  Navy Federal | navyfederal | navyfederal.org;
  Charles Schwab | schwab | schwab.com;
  ?Fidelity, Fidelity Investments | fidelity | fidelity.com,co.uk,ca fmr.com;
  Robinhood | robinhood | robinhood.com;
  HSBC | hsbc | hsbc.com,co.uk,fr,com.hk,ca;
  Barclays, Barclaycard | barclays barclaycard | barclays.com,co.uk barclaycard.co.uk barclaycardus.com;
  Lloyds Bank | lloydsbank | lloydsbank.com,co.uk lloydsbankinggroup.com;
  NatWest | natwest | natwest.com;
  ?Halifax | | halifax.co.uk halifax-online.co.uk;
  ?Nationwide | nationwide | nationwide.co.uk,com;
  ?Santander | santander | santander.com,co.uk,de,pl,com.br bancosantander.es santanderbank.com;
  Monzo | monzo | monzo.com,me;
  BNP Paribas | bnpparibas | bnpparibas.com,fr,net mabanque.bnpparibas group.bnpparibas bnpparibasfortis.be,com;
  Crédit Agricole, SécuriPass | credit-agricole creditagricole | credit-agricole.fr,com,it ca-paris.fr
    ca-centrest.fr ca-languedoc.fr ca-aquitaine.fr ca-normandie.fr ca-norddefrance.fr ca-des-savoie.fr
    ca-alpesprovence.fr ca-atlantique-vendee.fr ca-toulouse31.fr ca-pca.fr ca-sudrhonealpes.fr ca-briepicardie.fr
    ca-nord-est.fr ca-anjou-maine.fr ca-cib.com
    ca-alsace-vosges.fr ca-centrefrance.fr ca-centreloire.fr ca-centreouest.fr ca-charente-perigord.fr ca-cmds.fr
    ca-cotesdarmor.fr ca-finistere.fr ca-franchecomte.fr ca-illeetvilaine.fr ca-loirehauteloire.fr ca-lorraine.fr
    ca-morbihan.fr ca-nmp.fr ca-normandie-seine.fr ca-pyrenees-gascogne.fr ca-tourainepoitou.fr ca-valdefrance.fr;
  Société Générale | societegenerale | societegenerale.fr,com socgen.com sg.fr;
  La Banque Postale, Banque Postale, Certicode | labanquepostale banquepostale | labanquepostale.fr,com;
  Caisse d'Épargne | caisse-epargne | caisse-epargne.fr bpce.fr;
  Banque Populaire | banquepopulaire | banquepopulaire.fr bpce.fr bred.fr;
  Crédit Mutuel | creditmutuel | creditmutuel.fr,com cmb.fr cmso.com e-i.com;
  ?CIC | | cic.fr e-i.com;
  ?LCL, Crédit Lyonnais | | lcl.fr,com;
  BoursoBank, Boursorama | boursobank boursorama | boursobank.com boursorama.com,fr;
  Fortuneo | fortuneo | fortuneo.fr,com;
  Hello bank | hellobank | hellobank.fr,be;
  Qonto | qonto | qonto.com,eu;
  Cetelem | cetelem | cetelem.fr,es;
  Cofidis | cofidis | cofidis.fr,be,es;
  ?AXA | | axa.com,fr,be,ch,de,co.uk;
  ?ING | | ing.com,nl,be,de,fr,es,com.au;
  Belfius | belfius | belfius.be;
  ?KBC | | kbc.be,com cbc.be;
  Argenta | argenta | argenta.be,nl;
  Rabobank | rabobank | rabobank.nl,com;
  ABN AMRO | abnamro | abnamro.nl,com;
  ?UBS | | ubs.com;
  PostFinance | postfinance | postfinance.ch;
  ?Raiffeisen | raiffeisen | raiffeisen.ch,at;
  Deutsche Bank | deutsche-bank | deutsche-bank.de db.com;
  Commerzbank | commerzbank | commerzbank.de,com;
  Postbank | postbank | postbank.de;
  ?DKB | | dkb.de;
  N26 | | n26.com;
  BBVA | bbva | bbva.com,es,mx;
  CaixaBank | caixabank | caixabank.es,com;
  Intesa Sanpaolo | intesasanpaolo | intesasanpaolo.com;
  Nordea | nordea | nordea.com,fi,se,dk,no;
  ?RBC, Royal Bank of Canada, RBC Royal Bank | rbcroyalbank | rbc.com rbcroyalbank.com;
  TD Bank, TD Canada Trust | tdbank | td.com tdbank.com tdcanadatrust.com;
  Scotiabank | scotiabank | scotiabank.com;
  ?BMO, Bank of Montreal | | bmo.com;
  CIBC | cibc | cibc.com;
  ?Desjardins | desjardins | desjardins.com;
  Commonwealth Bank, CommBank | commbank | commbank.com.au cba.com.au;
  Westpac | westpac | westpac.com.au,co.nz;
  Coinbase | coinbase | coinbase.com;
  Binance | binance | binance.com,us;
  ?Kraken | kraken | kraken.com;
  MetaMask | metamask | metamask.io;
  ?Ledger, Ledger Live | ledger | ledger.com,fr;
  Trezor | trezor | trezor.io;
  Trust Wallet | trustwallet | trustwallet.com;
  Crypto.com | | crypto.com;
  OpenSea | opensea | opensea.io;
  Bitpanda | bitpanda | bitpanda.com;
`);
