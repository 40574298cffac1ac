import { brandTable } from "./brand.ts";

/** Carriers and posts, retail, travel, telecom and energy. */
export const COMMERCE = brandTable(`
  DHL, DHL Express | dhl | dhl.com,de,fr,co.uk,nl,be,ch dhlparcel.nl,co.uk dhlecommerce.nl dpdhl.com;
  FedEx | fedex | fedex.com;
  ?UPS, United Parcel Service | ups | ups.com upsemail.com;
  USPS, US Postal Service, United States Postal Service | usps | usps.com,gov;
  Royal Mail, Parcelforce | royalmail parcelforce | royalmail.com royalmailgroup.com parcelforce.com,co.uk;
  Evri | evri | evri.com;
  DPD | dpd | dpd.com,fr,de,co.uk,be,ch,nl,ie dpdlocal.co.uk;
  ?GLS | gls-group | gls-group.com,eu gls-france.com gls-pakete.de;
  La Poste, Colissimo, Digiposte | laposte colissimo digiposte | laposte.fr,info colissimo.fr digiposte.fr
    lapostegroupe.com notif-colissimo-laposte.info;
  Chronopost | chronopost | chronopost.fr,com;
  Mondial Relay | mondialrelay | mondialrelay.fr,com,be;
  Relais Colis | relaiscolis | relaiscolis.com;
  Colis Privé | colisprive | colisprive.fr,com;
  InPost | inpost | inpost.pl,eu,co.uk,it,es;
  bpost | bpost | bpost.be,cloud;
  PostNL | postnl | postnl.nl,be;
  Swiss Post, La Poste Suisse, Schweizerische Post | swisspost | post.ch swisspost.ch poste.ch;
  Deutsche Post | deutschepost | deutschepost.de,com;
  Canada Post, Postes Canada | canadapost postescanada | canadapost.ca postescanada.ca canadapost-postescanada.ca;
  Purolator | purolator | purolator.com;
  Australia Post, AusPost | auspost | auspost.com.au;
  ?Correos | correos | correos.es,com;
  Poste Italiane | posteitaliane | poste.it posteitaliane.it;
  PostNord | postnord | postnord.com,se,dk,no;
  Maersk | maersk | maersk.com;
  Amazon, Amazon Prime, Prime Video, Amazon Web Services, AWS | amazon |
    amazon.com,fr,de,co.uk,ca,es,it,nl,se,pl,in,co.jp,com.au,com.be,com.br,com.mx,jobs primevideo.com media-amazon.com
    ssl-images-amazon.com amzn.to,eu,com a.co aws.com awscloud.com audible.com,fr;
  eBay | ebay | ebay.com,fr,de,co.uk,ca,it,es,be,ch,com.au ebayimg.com ebaystatic.com;
  Walmart | walmart | walmart.com,ca;
  Costco | costco | costco.com,ca,co.uk,fr;
  Best Buy, Geek Squad | bestbuy geeksquad | bestbuy.com,ca geeksquad.com;
  Home Depot | homedepot | homedepot.com,ca;
  Etsy | etsy | etsy.com;
  AliExpress, Alibaba | aliexpress alibaba | aliexpress.com,us alibaba.com;
  Temu | | temu.com temuemail.com;
  IKEA | ikea | ikea.com,fr,de,co.uk;
  Lidl | lidl | lidl.com,fr,de,co.uk,be,ch;
  Tesco | tesco | tesco.com;
  ?Carrefour | carrefour | carrefour.fr,com,be,eu,es carrefour-banque.fr;
  E.Leclerc | e-leclerc | e.leclerc e-leclerc.com leclercdrive.fr;
  Auchan | auchan | auchan.fr,com;
  Fnac | fnac | fnac.com,be,ch,es;
  Darty | darty | darty.com,fr;
  Cdiscount | cdiscount | cdiscount.com;
  Leboncoin | leboncoin | leboncoin.fr;
  Vinted | vinted | vinted.com,fr,de,co.uk,be,es,it,nl;
  Decathlon | decathlon | decathlon.com,fr,be,de,co.uk,ch,ca,net;
  Leroy Merlin | leroymerlin | leroymerlin.fr,es,it;
  Zalando | zalando | zalando.com,fr,de,be,ch,co.uk;
  Booking.com | | booking.com bstatic.com;
  Airbnb | airbnb | airbnb.com,fr,co.uk,de,ca muscache.com abnb.me;
  Expedia | expedia | expedia.com,fr,co.uk,de,ca expediamail.com;
  Uber, Uber Eats | ubereats | uber.com ubereats.com;
  Air France | airfrance | airfrance.fr,com airfrance-klm.com flyingblue.com service-airfrance.com;
  British Airways | britishairways | britishairways.com ba.com;
  Lufthansa | lufthansa | lufthansa.com,de;
  Ryanair | ryanair | ryanair.com ryanairemail.com;
  American Airlines | americanairlines | aa.com americanairlines.com;
  Delta Air Lines | | delta.com;
  SNCF, SNCF Connect, Ouigo | sncf sncf-connect | sncf.com,fr sncf-connect.com sncf-voyageurs.com oui.sncf
    connect.sncf ouigo.com;
  Navigo, Île-de-France Mobilités | iledefrance-mobilites | iledefrance-mobilites.fr navigo.fr ratp.fr;
  Deutsche Bahn | deutschebahn | bahn.de,com deutschebahn.com;
  SwissPass, SBB CFF FFS | swisspass | swisspass.ch sbb.ch cff.ch;
  ?Orange | orange | orange.com,be,es orange-business.com espace-client.orange.fr boutique.orange.fr
    assistance.orange.fr login.orange.fr sosh.fr;
  SFR | sfr | sfr.com sfrbusiness.fr red-by-sfr.fr www.sfr.fr espace-client.sfr.fr;
  ?Free, Free Mobile, Freebox | freemobile | free-mobile.fr freetelecom.fr mobile.free.fr subscribe.free.fr
    www.free.fr iliad.fr;
  Bouygues Telecom | bouyguestelecom | bouyguestelecom.fr;
  Proximus | proximus | proximus.com www.proximus.be;
  Swisscom | swisscom | swisscom.ch,com;
  Deutsche Telekom | telekom | telekom.de,com;
  Vodafone | vodafone | vodafone.com,co.uk,de,it,es;
  ?BT, British Telecom | | bt.com;
  Virgin Media | virginmedia | virginmedia.co.uk virginmediao2.co.uk www.virginmedia.com;
  AT&T | | att.com att-mail.com;
  Verizon | verizon | verizon.com verizonwireless.com vzw.com;
  T-Mobile | t-mobile | t-mobile.com;
  Xfinity, Comcast | xfinity comcast | xfinity.com comcast.com alerts.comcast.net;
  Telstra | telstra | telstra.com,com.au;
  EDF | edf | edf.fr,com edfenergy.com;
  Engie | engie | engie.fr,com,be;
  Enedis | enedis | enedis.fr;
  TotalEnergies | totalenergies | totalenergies.fr,com,be;
  British Gas | britishgas | britishgas.co.uk;
  Hydro-Québec | hydroquebec | hydroquebec.com hydro.qc.ca;
`);
